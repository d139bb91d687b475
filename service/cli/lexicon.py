"""`molscrabble lexicon`: house rulings, PubChem, and the build."""

import itertools
import signal
from pathlib import Path
from typing import Any

import click
from tqdm import tqdm

from cache.build.stamp import STAMP_FILE, input_stamp, output_stamp
from cache.local.database import LocalCache
from cache.local.layered import Lexicons
from cache.pubchem.bulk import BulkError, forecast, import_bulk
from cache.shipped.habits import HABITS_FILE
from cache.shipped.lexicon import LEXICON_FILE
from cache.shipped.words import WORDS_FILE
from chem.core.formula import MAX_TILES, Formula, as_laid, with_charge
from chem.core.grammar import BOND_SIGN, FormulaError
from chem.core.statement import Bonding
from chem.core.substance import HouseRuling
from chem.text.typed import read_text
from molscrabble.answers import is_miss
from service.answers import consult_pubchem
from service.cli import CommandError
from service.cli.inputs import FileOptions, file_options, gather, open_lexicons, printable
from service.settings import Settings

_LONGEST_NOTE = 300
_MOST_OUTAGES = 5  # in a row, after which asking on would only add to PubChem's load


@click.group()
def lexicon() -> None:
    """Add to the lexicon, or overrule it."""


def _read(text: str, lexicons: Lexicons) -> Formula:
    formula, notice, *_ = read_text(text, lexicons.current())
    if formula.size > MAX_TILES:
        raise CommandError(f"A house ruling can cover at most {MAX_TILES} atoms.")
    if isinstance(formula.stated, Bonding) and formula.written == formula.hill:
        raise CommandError("A house ruling is about tiles. Give a formula, not a SMILES.")
    if formula.isotopes:
        raise CommandError("A house ruling is about tiles, which know no isotopes.")
    if notice:
        click.echo(notice, err=True)
    return formula


def _set_ruling(settings: Settings, text: str, note: str, *, allowed: bool) -> None:
    note = " ".join(note.split())
    if len(note) > _LONGEST_NOTE or not note.isprintable():
        raise CommandError(f"A note is plain text of at most {_LONGEST_NOTE} characters.")
    lexicons = open_lexicons(settings)
    formula = _read(text, lexicons)
    written = BOND_SIGN.sub("", formula.typed or as_laid(formula.word))
    lexicons.local.set_ruling(HouseRuling(written, formula.charge or 0, allowed, note))
    done = f"{'Allowed' if allowed else 'Banned'} {with_charge(written, formula.charge or 0)}"
    click.echo(f"{done}. The lexicon's version is now {lexicons.current().version}.")


_note_option = click.option("--note", default="", help="Shown with the verdict.")


@lexicon.command()
@click.argument("formula")
@_note_option
@click.pass_obj
def allow(settings: Settings, formula: str, note: str) -> None:
    """Make a formula count, in this spelling."""
    _set_ruling(settings, formula, note, allowed=True)


@lexicon.command()
@click.argument("formula")
@_note_option
@click.pass_obj
def ban(settings: Settings, formula: str, note: str) -> None:
    """Reject a formula's atoms in every order and both modes."""
    _set_ruling(settings, formula, note, allowed=False)


@lexicon.command()
@click.argument("formula")
@click.pass_obj
def unrule(settings: Settings, formula: str) -> None:
    """Take back the house ruling on this spelling, or else all those on its atoms."""
    lexicons = open_lexicons(settings)
    read = _read(formula, lexicons)
    if not (dropped := lexicons.local.drop_rulings(read)):
        raise click.ClickException(f"There is no house ruling on {read.typed}.")
    spellings = ", ".join(with_charge(text, read.charge or 0) for text in dropped)
    click.echo(
        f"Taken back: {spellings}. The lexicon's version is now {lexicons.current().version}."
    )


@lexicon.command()
@click.pass_obj
def rulings(settings: Settings) -> None:
    """List the house rulings."""
    for ruling in itertools.chain(*LocalCache(settings.data_dir).house_rulings().values()):
        action = "allowed" if ruling.allowed else "banned"
        click.echo(f"{with_charge(ruling.formula, ruling.charge)}\t{action}\t{ruling.note}")


@lexicon.command()
@click.argument("formulas", nargs=-1)
@file_options
@click.pass_obj
def sync(settings: Settings, /, formulas: tuple[str, ...], **given: Any) -> None:
    """Ask PubChem about formulas that the lexicon lacks. Exits with 1 if it could not answer.

    While PubChem is busy, this waits and asks again, for up to two minutes a formula.
    """
    lexicons = open_lexicons(settings)
    worst = outages = 0
    items = gather(formulas, FileOptions(**given), lexicons)
    for _, text in tqdm(items, unit="formula", disable=None):
        try:
            formula = read_text(text, lexicons.current()).formula
        except FormulaError as error:
            worst, said = 2, f"unreadable. {error}"
        else:
            said = "not asked, since the lexicon already rules on it."
            if is_miss(formula, lexicons.current()):
                outcome, cause = consult_pubchem(
                    settings, lexicons.local, formula.hill, patient=True
                )
                outages = outages + 1 if cause else 0
                worst = max(worst, bool(cause))
                best = lexicons.current().entries(formula.hill)[:1] if outcome == "found" else ()
                said = f"{outcome}. {cause}" + "".join(f"{e.name} ({e.evidence})." for e in best)
        tqdm.write(f"{printable(text)}: {said}".rstrip())
        if outages == _MOST_OUTAGES:
            raise click.ClickException("PubChem is not answering. Run this again later to go on.")
    raise SystemExit(int(worst))


@lexicon.command("import")
@click.argument("paths", nargs=-1, required=True, type=click.Path(exists=True, path_type=Path))
@click.option("--max-atoms", type=click.IntRange(1, MAX_TILES), default=15, show_default=True)
@click.pass_obj
def import_files(settings: Settings, paths: tuple[Path, ...], max_atoms: int) -> None:
    """Import PubChem's bulk files, or a folder of them.

    CID-Mass and CID-SMILES are needed; CID-Title, CID-PMID and CID-SID are used if given. A
    PubChemLite CSV works alone. An import changes no ruling: it only names formulas.
    """
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the staging file is removed
    try:
        click.echo(forecast(paths, max_atoms))
        counts = import_bulk(paths, LocalCache(settings.data_dir), max_atoms)
    except BulkError as error:
        raise CommandError(str(error)) from None
    click.echo(
        f"Imported {counts.imported:,} records; {counts.unchanged:,} were there already. Left out "
        f"{counts.unsound:,} that failed the checks and {counts.malformed:,} malformed lines."
    )


def _built_files() -> dict[Path, str]:
    from cache.build.assembly import BuildError, build_files  # noqa: PLC0415

    try:
        return build_files()
    except BuildError as error:
        raise click.ClickException(f"The build failed:\n{error}") from None


@lexicon.command()
@click.option(
    "--check", is_flag=True, help="Only test that the shipped files are what the build gives."
)
def build(check: bool) -> None:
    """Rebuild the shipped lexicon. Needs the `build` extra and Java.

    A check builds nothing if the files and all their inputs are as the last build left them.
    """
    outputs = (LEXICON_FILE, HABITS_FILE, WORDS_FILE)
    try:
        inputs = input_stamp()  # first, so that an edit made during the build is not stamped
        stamp = STAMP_FILE.read_text("utf-8") if STAMP_FILE.exists() else ""
        if check and stamp == inputs + output_stamp(outputs):
            click.echo("The lexicon and its inputs are unchanged since it was built.")
            return
        files = _built_files()
    except ImportError as error:
        raise CommandError(f'{error.name} is missing. Run: pip install -e ".[build]"') from None
    for file, built in files.items():
        if not check:
            file.write_text(built, "utf-8", newline="\n")
        elif not file.exists() or built != file.read_text("utf-8"):
            raise click.ClickException(
                f"{file.name} is out of date. Run: molscrabble lexicon build"
            )
    if check:
        click.echo("The stamp is old. To make this check quick, run: molscrabble lexicon build")
    else:
        STAMP_FILE.write_text(inputs + output_stamp(outputs), "utf-8", newline="\n")
    click.echo(f"The lexicon has {len(files[LEXICON_FILE].splitlines()) - 1:,} entries.")
