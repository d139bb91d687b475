"""`molscrabble check`."""

import json
from typing import BinaryIO

import click

from chem.notation import FormulaError
from chem.ruleset import Mode, Ruleset, Variant
from service.cli.inputs import column_option, file_option, gather, open_lexicons, printable
from service.enquiry import Lookup, look_up
from service.problems import unreadable
from service.schemas.verdicts import lookup_body
from service.settings import Settings


def _in_words(found: Lookup) -> str:
    verdict = found.verdict
    advice = f"Try {', '.join(verdict.suggestions)}." * bool(verdict.suggestions)
    return " ".join(
        filter(None, (f"{verdict.status}.", found.notice, verdict.reason.message, advice))
    )


@click.command()
@click.argument("formulas", nargs=-1)
@file_option
@column_option
@click.option("--theory", is_flag=True, help="Judge in Theory Mode.")
@click.option("--variant", "variants", multiple=True, type=click.Choice([v.value for v in Variant]))
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each formula.")
@click.pass_obj
def check(
    settings: Settings,
    *,
    formulas: tuple[str, ...],
    file: BinaryIO | None,
    column: str | None,
    theory: bool,
    variants: tuple[str, ...],
    as_json: bool,
) -> None:
    """Rule on formulas. Exit status: 0 all valid, 1 any rejected, 2 any unreadable."""
    lexicons = open_lexicons(settings)
    ruleset = Ruleset(Mode.THEORY if theory else Mode.STANDARD, frozenset(map(Variant, variants)))
    worst = 0
    for line, text in gather(formulas, file, column, lexicons):
        try:
            found = look_up(text, ruleset, lexicons, settings)
        except FormulaError as error:
            worst = 2
            words = f"unreadable{f' (line {line})' * bool(line)}. {error}"
            body: object = {"text": text, "error": unreadable(error).body}
        else:
            worst = max(worst, not found.verdict.valid)
            words, body = _in_words(found), as_json and {"text": text, **lookup_body(found)}
        click.echo(json.dumps(body) if as_json else f"{printable(text)}: {words}")
    raise SystemExit(int(worst))
