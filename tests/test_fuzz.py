"""Mangled text and files: each reader gives a result or its own error, and nothing else.

For a longer run: EXAMPLES=5000 pytest tests/test_fuzz.py
"""

import gzip
import os
import random
from contextlib import suppress
from pathlib import Path

import pytest

from cache.local.database import LocalCache
from cache.pubchem.bulk import BulkError, import_bulk
from chem.core.grammar import FormulaError
from chem.text.typed import read_text
from molscrabble import InputError
from molscrabble.tile_sets import read_tile_sets
from service.sheets.files import read_grid
from service.sheets.grid import SheetError, Source
from service.sheets.lists import read_list

EXAMPLES = int(os.environ.get("EXAMPLES", 100))
PIECES = [
    *"⁰¹²³⁴⁹⁺⁻₀₁₂₃₉₊₋·•×−–≡═½¼↑↓ˆ⁄【】（）ＨＯ２СНОΟßİıſǅﬁ㎎Ⅲ٣①\u00a0\u200b\u0301\ud800",
    *["H2O", "·5H2O", "SO4", "CH3", "CH2", "(OH)2", "COOH", "NH4", "Ca", "Fe", "Cl", "Na", "co"],
    *["(aq)", "(S)", "(III)", "<sub>", "</sub>", "<sup>", "</sup>", "_{2}", "^2-", "0.5", "1/2"],
    *["[14C]", "^{13}", "¹⁸O", "D2", "Me", "t-Bu", "OAc", "[+3]"],
    *'()[]{}+-^=#.,;:/ 0129HCOhco\t\n"',
    *["9" * 40, " " * 100, "(" * 5, ")9" * 5, "cosi" * 5, "²" * 100],
]
LITE = b"Identifier,MolecularFormula,SMILES,CompoundName,PubMed_Count\n"


def mangled(sample, count=EXAMPLES):
    """Yields the bytes with up to three pieces cut out, or replaced by others. Seeded."""
    chance = random.Random(sample)
    for _ in range(count):
        data = bytearray(sample)
        for _ in range(chance.randint(1, 3)):
            start, typed = chance.randint(0, len(data)), chance.choice(PIECES)
            new = [b"", chance.randbytes(1), typed.encode("utf-8", "surrogatepass")]
            data[start : start + chance.randint(0, 4)] = chance.choice(new)
        yield bytes(data)


def test_typed_text(lexicon):
    chance, read = random.Random(1), 0
    for _ in range(15 * EXAMPLES):
        text = "".join(chance.choices(PIECES, k=chance.randint(1, 6)))
        with suppress(FormulaError):
            assert read_text(text, lexicon).formula.size > 0, text
            read += 1
    assert read > EXAMPLES / 2


@pytest.mark.parametrize(
    "sample",
    [
        b'Week 3\nName;Formula\nwater;H2O\n"salt; table";NaCl\n',
        b"sep=,\n1. H2O\n2. CuSO4.5H2O\n# note\n- nacl\n",
    ],
    ids=["table", "list"],
)
def test_a_list_of_formulas(lexicon, sample):
    read = 0
    for data in mangled(sample):
        with suppress(SheetError):
            assert read_list(read_grid(Source(data)), lexicon).items, data
            read += 1
    assert 0 < read < EXAMPLES


def test_a_tile_set(tmp_path):
    path, read = tmp_path / "tiles.toml", 0
    for data in mangled((Path(__file__).parents[1] / "game/data/standard.toml").read_bytes()):
        path.write_bytes(data)
        with suppress(InputError):
            assert all(tile_set.bag for tile_set in read_tile_sets(path).values()), data
            read += 1
    assert 0 < read < EXAMPLES


@pytest.mark.parametrize(
    ("names", "sample"),
    [
        ("PubChemLite.csv", LITE + b'702,C2H6O,CCO,"Ethanol, dry",9\n1,ClNa,[Na+].[Cl-],Salt,9\n'),
        ("PubChemLite.csv", gzip.compress(LITE + b"962,H2O,O,Water,1\n", mtime=0)),
        ("CID-Mass CID-SMILES CID-Title", b"702\tC2H6O\t46\n@@702\tCCO\n@@702\tEthanol\n"),
    ],
    ids=["lite", "gzip", "tabs"],
)
def test_a_bulk_import_that_fails_stores_nothing(tmp_path, names, sample):
    failed = 0
    for number, data in enumerate(mangled(sample, EXAMPLES // 5)):
        (folder := tmp_path / str(number)).mkdir()
        for name, content in zip(names.split(), data.split(b"@@"), strict=False):
            (folder / name).write_bytes(content)
        local = LocalCache(folder / "data")
        try:
            import_bulk([folder], local, 40)
        except BulkError:
            assert not local.digest(), data
            failed += 1
        local.reopen()
    assert failed
