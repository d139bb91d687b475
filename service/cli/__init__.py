"""The `molscrabble` command. Each subcommand imports only what it needs, to start quickly."""

import os
from enum import StrEnum
from importlib import import_module
from typing import Any

import click

from molscrabble.errors import InputError
from service.cli.console import spell_out_what_cannot_be_printed
from service.settings import SettingsError, read_settings

_COMMANDS = ("serve", "check", "lexicon", "simulate", "backup", "restore", "delete")


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        spell_out_what_cannot_be_printed()
        return super().main(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy starts threads of its own
        command: click.Command = getattr(import_module(f"{__name__}.{cmd_name}"), cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> object:
        try:
            return super().invoke(ctx)
        except (SettingsError, InputError) as error:
            raise CommandError(str(error)) from None


class CommandError(click.ClickException):
    exit_code = 2


def choice_of(kind: type[StrEnum]) -> click.Choice[str]:
    """Returns an option's type that takes an enum's values, where click would take its names."""
    return click.Choice([member.value for member in kind])


@click.group(cls=_Commands)
@click.version_option(package_name="molscrabble")
@click.pass_context
def main(context: click.Context) -> None:
    """The referee for Molecular Scrabble."""
    context.obj = read_settings()
