import json
import re
from importlib.resources import files

import pytest

from chem.verdicts.ruleset import Mode, WordList
from molscrabble import InputError, Referee
from molscrabble.tile_sets import read_tile_sets

STANDARD = (files("game") / "data" / "standard.toml").read_text("utf-8")


def edited(pattern, replacement):
    text, count = re.subn(pattern, replacement, STANDARD, flags=re.MULTILINE)
    assert count, pattern
    return text.encode()


@pytest.fixture
def read(tmp_path):
    def read(data):
        (tmp_path / "tiles.toml").write_bytes(data)
        return read_tile_sets(tmp_path / "tiles.toml")

    return read


@pytest.mark.parametrize(
    "data",
    [
        pytest.param(STANDARD.encode("utf-8-sig"), id="byte-order mark"),
        pytest.param(STANDARD.encode("utf-16"), id="UTF-16"),
        pytest.param(edited("\n", "\r\n"), id="CRLF"),
        pytest.param(edited("\n", "\r"), id="CR"),
        pytest.param(edited(" ", "\xa0"), id="no-break spaces"),
        pytest.param(edited("^Cl ", "cl "), id="lower-case symbol"),
    ],
)
def test_any_way_of_saving_gives_the_same_box(read, data):
    assert read(data) == read(STANDARD.encode())


@pytest.mark.parametrize(
    ("pattern", "replacement", "cause"),
    [
        ("^wilds = .*", "wilds =", r"can't be read as TOML.*at line \d"),
        ("^wilds = .*", 'wilds = "4"', "wilds: Input should be a valid integer"),
        ("^wilds", "wild", "wild: There is no such field"),
        ("^Cl = .*", "Cl = { points = -3, count = 7 }", r"tiles\.Cl\.points"),
        ("^Cl = .*", "Cl = { points = 3 }", r"tiles\.Cl\.count: Field required"),
        ("^Cl ", "Qq ", "'Qq' is not the symbol of an element"),
        ("^Cl ", "CO ", "Co"),
        ("^Cl ", "na ", "listed twice"),
        ("^Cl ", '"Na " ', "listed twice"),
        (r"count = \d+", "count = 100", "a set needs 28 to 225 tiles"),
        ("^theory = .*", "theory = [2, 1]", "theory needs one rising score"),
        ("^senior = .*", "senior = []", "senior needs one rising score"),
        ('"H2O"', '"water"', "reference_card: 'water' is no formula"),
        ('"H2O"', '"C6H12O6"', "C6H12O6 does not fit on the board"),
    ],
)
def test_a_fault_is_named(read, pattern, replacement, cause):
    with pytest.raises(InputError, match=rf"tiles\.toml.*{cause}"):
        read(edited(pattern, replacement))


def test_a_file_that_cannot_be_opened_is_named(tmp_path):
    with pytest.raises(InputError, match=r"absent\.toml"):
        read_tile_sets(tmp_path / "absent.toml")


def test_a_hosts_tile_set_reaches_the_rules(make_client, read, tmp_path):
    tile_sets = read(edited("^Cl = .*", "U = { points = 92, count = 2 }"))
    assert tile_sets[Mode.THEORY, WordList.ALL].bag.count("U") == 2
    tiles = make_client(tile_set=tmp_path / "tiles.toml").get("/v1/rules").json["tiles"]
    assert {"symbol": "U", "name": "uranium", "points": 92, "count": 2} in tiles


def test_self_play_shows_that_the_salts_tiles_suit_the_school_list(molscrabble):
    options = "--games 4 --jobs 1 --json --word-list school --tile-set salts --rounds 8"
    figures = json.loads(molscrabble("simulate", *options.split(), *["--bot", "easy"] * 4).stdout)
    assert figures["metal_compound_plays_percent"] >= 50
    assert figures["first_32_turns_with_a_play_percent"] >= 85


def test_a_referee_takes_the_salts_tiles_by_name():
    scores = [Referee(tile_set=name).hints([], ["K", "Br"])[0].score for name in (None, "salts")]
    assert scores == [22, 14]


def test_ranks_follow_the_word_list_in_standard_mode_alone(client):
    def ranks(**rules):
        request = {"kind": "solitaire", "players": [{"name": "Ada"}], **rules}
        view = client.get(f"/v1/games/{client.post('/v1/games', json=request).json['id']}").json
        assert view["ranks"] == client.get("/v1/rules", query_string=rules).json["ranks"]
        return [rank["min_score"] for rank in view["ranks"][1:]]

    for tile_set in ("standard", "salts"):
        rising = (ranks(word_list=name, tile_set=tile_set) for name in ("school", "senior", "all"))
        assert all(a < b < c for a, b, c in zip(*rising, strict=True))
    assert ranks(mode="theory", word_list="school") == ranks(mode="theory")


def test_a_file_without_ranks_for_a_list_uses_its_standard_ones(read):
    tile_sets = read(edited("^(school|senior) = .*", ""))
    assert len({tile_sets[Mode.STANDARD, each].ranks for each in WordList}) == 1
