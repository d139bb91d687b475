"""The `molscrabble` command. Each subcommand imports only what it needs, to start quickly."""

import os
import signal
import sys
from collections.abc import Iterable
from enum import StrEnum
from importlib import import_module
from typing import Any

import click

from cache.local.database import CacheError
from chem.core.grammar import FormulaError
from molscrabble.errors import InputError
from service.cli.console import spell_out_what_cannot_be_printed
from service.problems import ProblemError
from service.settings import SettingsError, read_settings

_COMMANDS = ("serve", "check", "lexicon", "simulate", "backup", "restore", "delete")
_MODULES = {"backup": "backups", "restore": "backups"}  # any other has a module of its own name


def _heed_sigterm() -> None:
    """Lets SIGTERM end a container's first process, which ignores any signal without a handler.

    The image starts with it blocked, so that one which comes while Python loads is kept until now.
    """
    if sys.platform != "win32":
        if os.getpid() == 1:
            signal.signal(signal.SIGTERM, lambda number, _frame: os._exit(128 + number))
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGTERM])


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        _heed_sigterm()
        spell_out_what_cannot_be_printed()
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy starts threads of its own
        module = import_module(f"{__name__}.{_MODULES.get(cmd_name, cmd_name)}")
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (SettingsError, InputError, FormulaError, CacheError, ProblemError) as error:
            raise CommandError(str(error)) from None


class CommandError(click.ClickException):
    exit_code = 2


def choice_of(kind: Iterable[StrEnum]) -> click.Choice[StrEnum]:
    """Returns an option's type that takes members of an enum by their names, in lower case."""
    return click.Choice(kind, case_sensitive=False)


@click.group(cls=_Commands)
@click.version_option(package_name="molscrabble")
@click.pass_context
def main(context: click.Context) -> None:
    """The referee for Molecular Scrabble."""
    context.obj = read_settings()
