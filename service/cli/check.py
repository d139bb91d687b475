"""`molscrabble check`, which rules on formulas."""

import json
from typing import Any

import click

from chem.verdicts.ruleset import Mode, Variant, WordList
from molscrabble.errors import InputError
from molscrabble.marking import Subject
from molscrabble.messages.verdicts import LookupQuery, Verdict
from service.answers import open_answers
from service.cli import choice_of
from service.cli.inputs import FileOptions, file_options, gather, open_lexicons, printable
from service.cli.marking import instructions_of, mark_file
from service.problems import from_input
from service.schemas.marks import AnswerKind
from service.settings import Settings


def _in_words(verdict: Verdict) -> str:
    sentences = [f"{verdict.status}.", verdict.notice, verdict.reason.message]
    if systematic := verdict.systematic_name:
        sentences.append(f"Its systematic name is {systematic}.")
    if verdict.suggestions:
        sentences.append(f"Try {', '.join(verdict.suggestions)}.")
    return " ".join(filter(None, sentences))


@click.command()
@click.argument("formulas", nargs=-1)
@file_options
@click.option("--theory", is_flag=True, help="Judge in Theory Mode.")
@click.option("--variant", "variants", multiple=True, type=choice_of(Variant))
@click.option("--word-list", type=choice_of(WordList), default="all")
@click.option("--mark", is_flag=True, help="Mark the file's answers, and print it with its marks.")
@click.option("--name-column", help="With --mark, the heading of the substances' names.")
@click.option("--columns", help="With --mark, the letters of the names and the formulas: B,C.")
@click.option("--header-row", type=click.IntRange(0), help="With --mark; 0 if there is none.")
@click.option("--answers", type=choice_of(AnswerKind), help="With --mark, what the pupils wrote.")
@click.option("--subject", type=choice_of(Subject), help="With --mark, what a name asks for.")
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each formula.")
@click.pass_obj
def check(
    settings: Settings,
    /,
    *,
    formulas: tuple[str, ...],
    theory: bool,
    variants: tuple[Variant, ...],
    word_list: WordList,
    mark: bool,
    as_json: bool,
    **options: Any,
) -> None:
    """Rule on formulas or names. Exit status: 0 all valid, 1 any rejected, 2 any unreadable."""
    lexicons = open_lexicons(settings)
    answers, mode = open_answers(settings, lexicons), Mode.THEORY if theory else Mode.STANDARD
    given = FileOptions(*map(options.pop, FileOptions._fields))
    if mark or any(value is not None for value in options.values()):
        if given.file is None or formulas or as_json:
            raise click.UsageError("--mark takes a --file, and no formulas or --json.")
        raise SystemExit(mark_file(given, instructions_of(given.column, **options), answers))
    query, worst = LookupQuery(mode=mode, variants=variants, word_list=word_list), 0
    for line, text in gather(formulas, given, lexicons):
        try:
            verdict = answers.check(query.of(text), drawn=as_json or theory)
        except InputError as error:
            worst = 2
            words = f"unreadable (line {line}). {error}" if line else f"unreadable. {error}"
            body: object = {"text": text, "error": from_input(error).body}
        else:
            worst = max(worst, not verdict.valid)
            words, body = _in_words(verdict), {"text": text, **verdict.to_dict()}
        click.echo(json.dumps(body) if as_json else f"{printable(text)}: {words}")
    raise SystemExit(int(worst))
