"""Typed text as tiles."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chem.core import grammar
from chem.core.formula import tiles_of
from game.board import Direction, Tile
from game.spelling import Typing


def typed(text, rack, lying="", wilds=""):
    """The row from the centre on, with the board's tiles in brackets, and any fault."""
    board = {(7, 7 + n): Tile(symbol) for n, symbol in enumerate(lying.split()) if symbol != "_"}
    laying = Typing(board, rack.split(), (7, 7), Direction.ACROSS).lay(text, wilds.split())
    row = {cell: f"[{tile.symbol}]" for cell, tile in board.items()}
    row |= {cell: tile.symbol + "?" * tile.wild for cell, tile in laying.placed.items()}
    return " ".join(row[cell] for cell in sorted(row)), laying.fault


@pytest.mark.parametrize(
    ("text", "rack", "lying", "wilds", "row"),
    [
        ("H2O", "H H O", "H", "", "[H] H O"),
        ("h₂o", "H H O", "_ H", "", "H [H] O"),
        ("O2", "O O", "C", "", "[C] O O"),
        ("Ca(OH)2", "Ca O O H H", "", "", "Ca O H O H"),
        ("Ca(OH)2", "Ca O O H H", "_ O O", "", "Ca [O] [O] H H"),
        ("co", "C O", "", "", "C O"),
        ("sio2", "S I Si O O", "", "", "Si O O"),
        ("SI", "S I Si", "", "", "S I"),
        ("NAOH", "N Na O H", "", "", "Na O H"),
        ("CH3-OH", "C H H H H O", "", "", "C H H H O H"),
        ("?O", "O ?", "", "Ba", "Ba? O"),
        ("Ca(?H)2", "Ca H H ? ?", "", "O", "Ca O? H O? H"),
        ("nacl?", "Na N C ?", "", "Cl", "Na Cl?"),
        ("H2SO4?", "H H O O O O ?", "", "S", "H H S? O O O O"),
        ("H2S?O4", "H H O O O O ?", "", "S", "H H S? O O O O"),
        ("NH3?", "N H H ?", "", "H", "N H H H?"),
    ],
)
def test_text_is_laid(text, rack, lying, wilds, row):
    assert typed(text, rack, lying, wilds) == (row, None)


@pytest.mark.parametrize(
    ("text", "row", "words", "unfinished"),
    [
        ("HN", "H", "no N on your rack", True),
        ("HN2", "H", "no N on your rack", False),
        ("H" + "9" * 30, "H H", "only 2 H", False),
        ("H(O", "H", "Brackets", True),
        ("2H", "", "must follow a symbol", False),
        ("H0", "H", "the letter O", False),
        ("OH+", "O H", "no charge", False),
        ("Hé", "H", "“é”", False),
        ("H?", "H", "no wild", False),
    ],
)
def test_a_fault_stops_the_laying_and_is_named(text, row, words, unfinished):
    laid, fault = typed(text, "H H O Na")
    assert (laid, fault.unfinished) == (row, unfinished) and words in fault.message


@given(st.sampled_from(["H2SO4", "Ca(OH)2", "CH3COONa", "Mg(CN)2", "CoCl2", "COCl2"]), st.data())
def test_a_formula_comes_out_whole_whichever_of_its_tiles_lie_on_the_board(formula, data):
    tiles = tiles_of(grammar.read(formula).word)
    lying = [data.draw(st.sampled_from([symbol, "_"])) for symbol in tiles]
    row, fault = typed(formula, " ".join(tiles), " ".join(lying))
    assert (row.replace("[", "").replace("]", "").split(), fault) == (tiles, None)


def test_the_route_gives_placements_and_needs_each_wilds_element(client):
    request = {"text": "?O2", "rack": ["?", "O"], "row": 13, "col": 7, "direction": "down"}
    refusal = client.post("/v1/plays/typed", json=request)
    assert refusal.status_code == 422 and "wilds" in refusal.json["detail"]
    answer = client.post("/v1/plays/typed", json=request | {"wilds": ["C"]}).json
    assert answer["placements"] == [
        {"row": 13, "col": 7, "symbol": "C", "wild": True},
        {"row": 14, "col": 7, "symbol": "O", "wild": False},
    ]
    assert answer["fault"]["code"] == "off_board"


def test_a_whole_tile_set_never_runs_short_and_a_puzzles_row_is_longer_than_the_board(client):
    def laid(text, **more):
        request = {"text": text, "row": 0, "col": 0, **more}
        answer = client.post("/v1/plays/typed", json=request).json
        return "".join(tile["symbol"] for tile in answer["placements"]), answer["fault"]

    box = {"rack": ["C", "H", "N", "O", "?"], "endless": True}
    assert laid("no2", **box) == ("NOO", None)
    assert laid("C??", **box, wilds=["S", "S"]) == ("CSS", None)
    assert laid("Xe", **box)[1]["message"].startswith("There is no Xe in the tile set.")
    assert laid("C6H14", **box)[1]["code"] == "off_board"
    assert laid("C6H14", rack=["C", "H"] * 14, size=48) == ("C" * 6 + "H" * 14, None)
