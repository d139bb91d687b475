from dataclasses import replace

import pytest

from cache.pubchem.records import with_condensed
from chem.core import grammar
from chem.core.formula import from_tiles, tiles_of
from chem.spelling.condensed_reader import read_condensed
from chem.spelling.condensed_salts import condensed_formulas
from chem.spelling.matching import spelled
from chem.verdicts.ruleset import Ruleset
from chem.verdicts.ruling import Fault, rule

CHAINS = {"CH3": "C", "C2H5": "CC", "C3H7": "CCC", "C6H5": "C1=CC=CC=C1"}
GROUPS = {
    **{"COOH": "OC(=O){}", "COONa": "[Na+].[O-]C(=O){}", "CHO": "O=C{}", "OH": "O{}"},
    **{"CONH2": "NC(=O){}", "COCl": "ClC(=O){}", "COOOH": "OOC(=O){}", "CSNH2": "NC(=S){}"},
    **{"NO2": "[O-][N+](=O){}", "NO": "O=N{}", "SO2OH": "OS(=O)(=O){}", "CN": "N#C{}"},
    **{"SO2Cl": "ClS(=O)(=O){}", "PO(OH)2": "OP(O)(=O){}", "B(OH)2": "OB(O){}", "NHOH": "ON{}"},
}


def words(smiles):
    return {line.word for line in condensed_formulas(smiles)}


def laid(text):
    return from_tiles(tiles_of(grammar.read(text).word))


@pytest.mark.parametrize("group", GROUPS)
def test_an_end_group_follows_its_chain(group):
    for chain, smiles in CHAINS.items():
        found = words(GROUPS[group].format(smiles))
        assert laid(chain + group).word in found
        assert laid(group + chain).word not in found


@pytest.mark.parametrize(
    ("text", "smiles"),
    [
        ("HOOCCH3", "CC(=O)O"),
        ("NaOOCCH3", "CC(=O)[O-].[Na+]"),
        ("OHCCH3", "CC=O"),
        ("HCOOCH3", "COC=O"),
        ("(COOH)2", "OC(=O)C(=O)O"),
        ("(COONa)2", "[O-]C(=O)C(=O)[O-].[Na+].[Na+]"),
        ("(COCl)2", "ClC(=O)C(=O)Cl"),
        ("NH2CH2COOH", "NCC(=O)O"),
        ("CH2OHCH2OH", "OCCO"),
        ("O2NCH3", "C[N+](=O)[O-]"),
        ("NO2C6H4OH", "OC1=CC=C(C=C1)[N+](=O)[O-]"),
        ("CO(NH2)2", "NC(N)=O"),
        ("NaSO3CF3", "FC(F)(F)S(=O)(=O)[O-].[Na+]"),
    ],
)
def test_what_chemists_write_is_kept(text, smiles):
    assert laid(text).word in words(smiles)


def test_the_lexicon_lists_no_backward_chain(lexicon):
    entry = next(e for e in lexicon.entries("C2H3NaO2") if e.formula == "CH3COONa")
    listed = [with_condensed(replace(entry, condensed=()))]
    assert spelled(laid("NaOOCCH3"), listed)
    assert spelled(laid("COONaCH3"), listed) is None


def test_a_long_backward_chain_is_an_unusual_order(lexicon):
    assert rule(laid("C17H35COONa"), Ruleset(), lexicon).valid
    assert rule(laid("COONaC17H35"), Ruleset(), lexicon).code is Fault.UNUSUAL_ORDER


def test_brackets_make_a_backward_chain_plain():
    assert next(read_condensed(laid("CONH2CH2CH2F")), None) is None
    typed = grammar.read("CO(NH2)CH2CH2F")._replace(typed="CO(NH2)CH2CH2F")
    assert next(read_condensed(typed)).written == "CO(NH2)CH2CH2F"
