"""Fuzzes what reads users' files: each may raise only its own error. The first byte picks one.

pip install atheris==3.0.0
python -m tests.fuzz.importers -max_total_time=600 -max_len=2000
"""

import gzip
import sys
import tempfile
from contextlib import suppress
from importlib.resources import files
from pathlib import Path

import atheris
from rdkit import rdBase

with atheris.instrument_imports(
    include=["cache", "service.sheets", "molscrabble.tile_sets", "tomllib"]
):
    from cache.local.database import LocalCache
    from cache.pubchem.bulk import BulkError, import_bulk
    from cache.shipped.lexicon import ShippedLexicon
    from molscrabble import InputError
    from molscrabble.tile_sets import read_tile_sets
    from service.sheets.files import read_grid
    from service.sheets.grid import SheetError, Source
    from service.sheets.lists import read_list

from rdkit import Chem
from rdkit.Chem.rdMolDescriptors import CalcMolFormula

LEXICON = ShippedLexicon()
LITE = b"Identifier,MolecularFormula,SMILES,CompoundName,PubMed_Count\n"
STRUCTURES = (b"CCO", b"[Na+].[Cl-]", b"c1ccncc1", b"CN.Cl", b"O.[Cu+2].[O-]S(=O)(=O)[O-]", b"")


def formula_list(data, _):
    with suppress(SheetError):
        assert read_list(read_grid(Source(data)), LEXICON).items


def tile_set(data, folder):
    (folder / "tiles.toml").write_bytes(data)
    with suppress(InputError):
        assert all(tile_set.bag for tile_set in read_tile_sets(folder / "tiles.toml").values())


def bulk(folder, contents):
    for name, content in contents.items():
        (folder / name).write_bytes(content)
    local = LocalCache(folder / "data")
    try:
        import_bulk([folder], local, 40)
    except BulkError:
        assert not local.digest()
    local.reopen()


def lite_file(data, folder):
    bulk(folder, {"PubChemLite.csv": data})


def tab_files(data, folder):
    names = ("CID-Mass", "CID-SMILES", "CID-Title", "CID-PMID")
    bulk(folder, dict(zip(names, data.split(b"@@"), strict=False)))


def structure(data, folder):
    """With the formula that fits, so that the record gets as far as its entry."""
    molecule = Chem.MolFromSmiles(data.decode()) if data.isascii() else None
    if molecule:
        lite_file(LITE + b"1,%s,%s\n" % (CalcMolFormula(molecule).encode(), data), folder)


TARGETS = [
    (formula_list, b'Week 3\nName;Formula\nwater;H2O\n"salt; table";NaCl\n'),
    (formula_list, b"sep=,\n1. H2O\n2. CuSO4.5H2O\n# note\n- nacl\n"),
    (tile_set, (files("game") / "data" / "standard.toml").read_bytes()),
    (lite_file, LITE + b'702,C2H6O,CCO,"Ethanol, dry",9\n'),
    (lite_file, gzip.compress(LITE + b"962,H2O,O,Water,1\n", mtime=0)),
    (tab_files, b"702\tC2H6O\t46\n@@702\tCCO\n@@702\tEthanol\n@@702\t17\n"),
    *((structure, smiles) for smiles in STRUCTURES),
]


def read(data):
    if data:
        with tempfile.TemporaryDirectory() as folder:
            TARGETS[data[0] % len(TARGETS)][0](data[1:], Path(folder))


if __name__ == "__main__":
    rdBase.DisableLog("rdApp.*")
    corpus = Path(tempfile.mkdtemp(prefix="corpus-"))
    for number, (_, sample) in enumerate(TARGETS):
        (corpus / str(number)).write_bytes(bytes([number]) + sample)
    atheris.Setup([*sys.argv, str(corpus)], read)
    atheris.Fuzz()
