"""The docs can't drift from what they describe."""

import re
from pathlib import Path

import click
import pytest

from cache.shipped.rows import read_row
from chem.core.elements import VALENCIES
from chem.core.formula import hill_terms
from game.tile_set import TileSetName
from service.cli import main
from service.settings import PREFIX, Settings
from tests.helpers import look_up, rules

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def rows(page, heading):
    """The cells of the table whose first column has this heading."""
    text = (ROOT / "docs" / page).read_text("utf-8")
    table = text[text.index(f"\n| {heading} |") :].split("\n\n")[0].strip()
    return [[cell.strip() for cell in line[1:-1].split("|")] for line in table.splitlines()[2:]]


def test_settings():
    assert {row[0] for row in rows("operations.md", "name")} == {
        f"`{PREFIX}{name.upper()}`" for name in Settings.model_fields
    }


def test_commands_and_their_flags():
    def flags(command, path):
        if not isinstance(command, click.Group):
            return {
                " ".join(path): {flag for p in command.params for flag in p.opts if flag[0] == "-"}
            }
        inner = (
            flags(command.get_command(None, name), [*path, name])
            for name in command.list_commands(None)
        )
        return {name: found for each in inner for name, found in each.items()}

    listed = {
        re.search("[a-z ]+", row[0])[0].strip(): set(re.findall("--[a-z-]+", row[2]))
        for row in rows("commands.md", "command")
    }
    assert listed == flags(main, [])


def test_the_examples_of_typing_are_all_known(lexicon):
    examples = [
        text for row in rows("commands.md", "kind") for text in re.findall("`(.+?)`", row[1])
    ]
    assert len(examples) > 15 and all(look_up(lexicon, text).status == "known" for text in examples)


def test_valencies():
    listed = {
        s: tuple(map(int, re.findall(r"\d", v)))
        for v, symbols in rows("rulings.md", "valencies")
        for s in symbols.split()
    }
    assert listed == VALENCIES


def tile_set_columns(tile_sets, under=""):
    """The tile sets in the order of the tables' columns."""
    yield tile_sets.tile_set(rules(under))
    yield tile_sets.tile_set(rules(f"organic {under}"))
    yield tile_sets.tile_set(rules(under), TileSetName.SALTS)


def test_tiles(tile_sets):
    for column, tile_set in enumerate(tile_set_columns(tile_sets), 1):
        listed = {
            face: (int(count), int(row[0]))
            for row in rows("tiles.md", "points")
            for face, count in re.findall(r"(\w+)×(\d+)", row[column])
        }
        assert listed | {"?": (4, 0)} == {
            face: (count, tile_set.scoring.value_of([face]))
            for face, count in tile_set.counts.items()
        }


def test_ranks(tile_sets):
    for under, *cells in rows("tiles.md", "rules"):
        assert cells == [
            ", ".join(str(rank.least) for rank in tile_set.ranks[1:])
            for tile_set in tile_set_columns(tile_sets, under.replace("all", ""))
        ]


def test_the_word_lists_sizes(client):
    for name, *sizes in rows("word-lists.md", "size"):
        body = client.get(f"/v1/word-lists/{name.strip('`')}").json
        on_paper = [item for item in body["items"] if item["status"] == "hypothetical"]
        parts = (body["items"], on_paper, body["ions"], body["two_tile_plays"])
        assert sizes == [f"{len(part):,}" for part in parts]


def test_the_lexicons_size(lexicon):
    entries = list(map(read_row, lexicon.rows()))
    known = [entry for entry in entries if entry.known]
    neutral = {entry.hill for entry in known if not entry.charge}
    short = [hill for hill in neutral if sum(count for _, count in hill_terms(hill)) <= 15]
    groups = (
        entries,
        known,
        neutral,
        short,
        [e for e in known if e.charge],
        [e for e in known if e.biological],
    )
    assert [row[1] for row in rows("lexicon.md", "what")] == [f"{len(group):,}" for group in groups]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            assert f"# {anchor.replace('-', ' ')}\n" in target.read_text("utf-8").lower()
    assert page == PAGES[0] or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")
