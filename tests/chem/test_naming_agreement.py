"""The rules against two other accounts: the lexicon's names, and OPSIN's reading."""

import re
import shutil
from importlib import import_module
from importlib.util import find_spec

import pytest

from cache.shipped.rows import read_row
from chem.core import grammar
from chem.core.structure import read_graph
from chem.naming.folding import fold
from chem.naming.reader import read_name
from tests.chem.test_naming import inventions, named
from tests.needs import need

# Where the lexicon names the same compound in another way. Model-labelled, like the lists below.
OTHER_STYLES = re.compile(
    r"""(bismuth|antimon|titan|zircon|americ|neptun)yl  # it says oxychloride
    | ^(di)?(carbon|silicon|phosphorus|arsenic|tellurium|chlorine|iodine)\b  # radicals, old names
    | \(I+V?\)[ ](nitride|phosphide|hydride)$  # it leaves the numeral out, or says plumbane
    | ortho|thioarsen|oxalato|plumbate|aluminate|ferr[ai]te  # minerals, mixed oxides, complexes
    | pyrosilicate|silicate[ ]mono|chlorostannate  # likewise""",
    re.VERBOSE,
)
# Names that the lexicon gives to other atoms than the rules do.
TWO_MEANINGS = {
    *("sodium arsenite", "potassium arsenite", "sodium aluminate"),
    *("sodium zincate", "potassium zincate"),
    *("silicic acid", "periodic acid", "sodium acetylide", "magnesium carbide"),
    *("silver phosphide", "osmium sulfide", "aluminate", "beryllate", "zincate"),
    *("phosphorus(III) oxide", "phosphorus(V) oxide"),
    # Mixed oxides, which books name as if they were salts
    *("calcium dialuminate", "barium bismuthate", "dysprosium aluminate", "erbium aluminate"),
    *(f"{metal} aluminate" for metal in ("gadolinium", "holmium", "neodymium", "thulium")),
    *(f"{metal}(III) aluminate" for metal in ("cerium", "europium", "praseodymium")),
    *("samarium(III) aluminate", "terbium(III) aluminate"),
}
OPSIN_DIFFERS = re.compile(
    r"""silic(ate|ic) | germanate | antimon(ate|yl) | chromite | tetraborate | hyponitrite
    | thioarsen | thioantimon | nobelium  # another ion of that name
    | (fluoro|chloro|bromo)(chlor|brom|iod|gall)ate | cyanamide  # read as organic
    | hydrogen[ ](sulf|selen|tellur)ide | (aluminium|gallium)[ ]hydride  # read as a mixture
    | gallium[ ](sulf|selen|tellur)ide | silver[ ]hydrogen[ ]phosphate  # not balanced
    | diphosphorus[ ]diselenide | ^iodine[ ](monoxide|dioxide|difluoride)  # it adds hydrogen
    | mercury\(I\)  # read as one atom""",
    re.VERBOSE,
)


@pytest.fixture(scope="module")
def entries(lexicon):
    return [read_row(row) for row in lexicon.rows()]


@pytest.fixture(scope="module")
def ruled(lexicon, entries):
    return [(e, name) for e in entries if (name := named(e.formula, lexicon.ions, e.charge))]


def reads_as(name, entry, ions):
    """Whether the name gives the entry's atoms, or None if it is not read."""
    found = read_name(f"{name} ion" if entry.charge else name, ions)
    atoms = [(grammar.read(each.formula).hill, each.charge) for each in found]
    return (entry.hill, entry.charge) in atoms if found else None


def test_the_namer_agrees_with_the_lexicon(lexicon, ruled):
    def agrees(entry, name):
        own = (entry.name, *entry.synonyms)
        is_listed = fold(name.removesuffix(" ion")) in map(fold, own)
        return is_listed or any(reads_as(text, entry, lexicon.ions) for text in own)

    others = [name for entry, name in ruled if not agrees(entry, name)]
    assert len(ruled) > 5000 and len(others) < len(ruled) / 50
    assert [name for name in others if not OTHER_STYLES.search(name)] == []


def test_no_name_in_the_lexicon_is_read_as_other_atoms(lexicon, entries):
    misread = {
        name
        for entry in entries
        for name in (entry.name, *entry.synonyms)
        if reads_as(name, entry, lexicon.ions) is False
    }
    assert misread == TWO_MEANINGS


def test_opsin_reads_the_names_back(lexicon, ruled):
    need(find_spec("py2opsin") and shutil.which("java"), "py2opsin and Java")
    meant = {name: (entry.formula, entry.charge) for entry, name in ruled}
    meant |= {name: (text, 0) for text, name in inventions(lexicon.ions, 1000)}
    read = import_module("cache.build.opsin").read_names(meant)
    wrong = []
    for name, smiles in read.items():
        graph, (text, charge) = read_graph(smiles), meant[name]
        # OPSIN leaves some oxides and sulfides unbalanced, which their charge gives away.
        if graph.charge == charge and graph.composition != grammar.read(text).composition:
            wrong.append(name)
    assert len(read) > 3500
    assert [name for name in wrong if not OPSIN_DIFFERS.search(name)] == []
