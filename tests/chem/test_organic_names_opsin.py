"""Organic names against an outside judge, the OPSIN name parser."""

import os
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest
from rdkit import Chem

from chem.naming.organic import organic_name
from chem.naming.organic.reader import meanings
from tests.chem.organic_molecules import molecules
from tests.needs import need

GENERATED = int(os.environ.get("GENERATED_MOLECULES", "4000"))


@pytest.fixture(scope="module")
def opsin():
    need(find_spec("py2opsin") and shutil.which("java"), "py2opsin and Java")
    return import_module("cache.build.opsin").read_names


def test_generated_molecules_are_named_and_none_wrongly(opsin):
    """A name is only given if our reader gets the molecule back, so this judges the reader too."""
    named = {smiles: name for smiles in molecules(GENERATED, 1) if (name := organic_name(smiles))}
    assert len(named) >= 0.98 * GENERATED
    read = {name: Chem.CanonSmiles(smiles) for name, smiles in opsin(named.values()).items()}
    assert [name for smiles, name in named.items() if read.get(name, smiles) != smiles] == []
    # It can't place R and S on some small rings.
    unread = [name for name in named.values() if name not in read]
    assert len(unread) <= GENERATED // 500
    assert [name for smiles, name in named.items() if name in unread and "@" not in smiles] == []


def test_our_own_names_break_no_rule():
    names = filter(None, map(organic_name, molecules(1000, 1)))
    assert [name for name in names if meanings(name)[0].fault.why] == []
