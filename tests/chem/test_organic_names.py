"""Organic names, written and read. The expected names and structures are model-labelled."""

import random
import re
from contextlib import suppress

import pytest
from rdkit import Chem

from chem.naming.organic import OrganicNameError, organic_name, read_organic_name
from tests.chem.organic_molecules import COSTLY_NAMES, COSTLY_SMILES, molecules


def rows(table):
    return [tuple(re.split(r"\s{2,}", line.strip())) for line in table.strip().splitlines()]


SCHOOL_NAMES = rows(r"""
    C                                methane
    CCC(CC)C(C)CCC                   3-ethyl-4-methylheptane
    CCCCC(C(C)C)CCCC                 5-(1-methylethyl)nonane
    CC(C)=C                          2-methylpropene
    C#CCC=C                          pent-1-en-4-yne
    CCCC(CC)=C                       2-ethylpent-1-ene
    BrCCCCl                          1-bromo-3-chloropropane
    FC(F)=C(F)F                      tetrafluoroethene
    CCN(=O)=O                        nitroethane
    CCO                              ethanol
    OCC(O)CO                         propane-1,2,3-triol
    CCS                              ethanethiol
    CCOC                             methoxyethane
    CCC1CO1                          1,2-epoxybutane
    CC(O)CC=O                        3-hydroxybutanal
    CCC(C)=O                         butanone
    CC(=O)CC(C)=O                    pentane-2,4-dione
    CC(=O)C(=O)O                     2-oxopropanoic acid
    OC(=O)CC(CC(=O)O)C(=O)O          propane-1,2,3-tricarboxylic acid
    CC(C)COC=O                       2-methylpropyl methanoate
    CCOC(=O)CC(=O)OC                 ethyl methyl propanedioate
    ClC(=O)CCCCC(=O)Cl               hexanedioyl dichloride
    CC(=O)OC(C)=O                    ethanoic anhydride
    CCN(C)C                          N,N-dimethylethanamine
    CNC(=O)C(C)C                     N,2-dimethylpropanamide
    CC(O)C#N                         2-hydroxypropanenitrile
    N#CCC(=O)O                       2-cyanoethanoic acid
    CC1CCC=CC1                       4-methylcyclohexene
    O=CC1CCCC1                       cyclopentanecarbaldehyde
    CC1=CC=CC=C1                     methylbenzene
    C=Cc1ccccc1                      phenylethene
    Oc1c(Br)cc(Br)cc1Br              2,4,6-tribromophenol
    Nc1ccccc1                        phenylamine
    CC(=O)Nc1ccc(O)cc1               N-(4-hydroxyphenyl)ethanamide
    [H]OC([H])([H])[H]               methanol
    CCC(=O)[O-]                      propanoate
    [K+].[O-]C(=O)c1ccccc1           potassium benzoate
    [Ca+2].[O-]C(=O)C(=O)[O-]        calcium ethanedioate
    [Na+].[O-]C(=O)C(=O)O            sodium hydrogen ethanedioate
    [Cu+2].[O-]C=O.[O-]C=O           copper(II) methanoate
    [Na+].CC[O-]                     sodium ethoxide
    C[NH2+]C.[Br-]                   dimethylammonium bromide
    CC/C=C/C                         (E)-pent-2-ene
    C/C=C\C=C\C                      (2E,4Z)-hexa-2,4-diene
    C[C@H](N)C(=O)O                  (S)-2-aminopropanoic acid
    C[C@@H]1CCCC[C@@H]1C             cis-1,2-dimethylcyclohexane
    C[C@H]1CC[C@H](O)CC1             trans-4-methylcyclohexanol
""")
OTHER_STYLES = rows("""
    3-methyl-3-penten-2-one          3-methylpent-3-en-2-one
    3 Methyl Butan 2 OL              3-methylbutan-2-ol
    2,3–dimethyl-hexane              2,3-dimethylhexane
    propan-1,2-diol                  propane-1,2-diol
    methylpropene                    2-methylpropene
    n-octane                         octane
    sec-butyl bromide                2-bromobutane
    neopentyl alcohol                2,2-dimethylpropan-1-ol
    methyl t-butyl ether             2-methoxy-2-methylpropane
    ethyl isopropyl ketone           2-methylpentan-3-one
    allyl cyanide                    but-3-enenitrile
    dimethyl sulphide                (methylsulfanyl)methane
    benzyl chloride                  (chloromethyl)benzene
    lauryl bromide                   1-bromododecane
    butyryl chloride                 butanoyl chloride
    2-methylpropylamine              2-methylpropan-1-amine
    ethylmethylamine                 N-methylethanamine
    1,1-dibutoxyethane               1-(1-butoxyethoxy)butane
    (2S,3S)-2,3-dimethyloxirane      (2S,3S)-2,3-epoxybutane
    iron 3 propanoate                iron(III) propanoate
    2-aminopropane                   propan-2-amine
    dimethylformamide                N,N-dimethylmethanamide
    β-chloropropionic acid           3-chloropropanoic acid
    m-ethylphenol                    3-ethylphenol
    p-xylene                         1,4-dimethylbenzene
    2,4,6-trinitromethylbenzene      2-methyl-1,3,5-trinitrobenzene
    4-hydroxymethylphenol            4-(hydroxymethyl)phenol
    2-dimethylaminoethanol           2-(dimethylamino)ethanol
    2-chloromethylpropane            2-chloro-2-methylpropane
    2,2-dimethyloxirane              1,2-epoxy-2-methylpropane
    phenyl acetate                   phenyl ethanoate
    phenylacetate                    2-phenylethanoate
    methylpropanoate                 methyl propanoate
    ethane-1,2-diyl diacetate        2-(ethanoyloxy)ethyl ethanoate
    ferric acetate                   iron(III) ethanoate
    aniline hydrochloride            phenylammonium chloride
    cis-3-hexene                     (Z)-hex-3-ene
    cis-2-chloro-2-butene            (E)-2-chlorobut-2-ene
    meso-2,3-dichlorobutane          (2R,3S)-2,3-dichlorobutane
    trans-1,2-dichlorocyclopentane   trans-1,2-dichlorocyclopentane
""")
SLIPS = rows("""
    pentan-4-ol                      pentan-2-ol              the OH group the lowest number
    hex-4-ene                        hex-2-ene                the double bond the lowest number
    5-chlorohexane                   2-chlorohexane           the side group the lowest number
    3-bromo-1-chloropropane          1-bromo-3-chloropropane  first in the alphabet
    1,6-dimethylcyclohexane          1,2-dimethylcyclohexane  Number the ring
    2-ethylpentane                   3-methylhexane           6 carbon atoms, not 5
    1-methylethanol                  propan-2-ol              longest chain that holds the OH
    3-isopropylhexane                3-ethyl-2-methylhexane   the most side groups
    propoxymethane                   1-methoxypropane         longest chain
    2-methyl-2-chlorobutane          2-chloro-2-methylbutane  chloro comes before methyl
    2-chloro-3-chlorobutane          2,3-dichlorobutane       named together
    2-hydroxybutane                  butan-2-ol               its ending, -ol
    3-oxobutan-1-ol                  4-hydroxybutan-2-one     its ending, -one
    2-hydroxyethanol                 ethane-1,2-diol          Every OH group
    butan-1-one                      butanal                  aldehyde
""")
NOTHINGS = rows("""
    3,3,3-trichloropentane           Carbon 3 would have 5 bonds
    2,2-dimethylbut-2-ene            Carbon 2 would have 5 bonds
    pentachloromethane               only four bonds
    7-methylhexane                   no carbon 7
    but-4-ene                        last of the chain
    3-dichloropentane                needs 2 numbers
    1,2-chloroethane                 write “dichloro”
    butan-2-al                       end of the chain
    cyclohexanal                     a ring has no end
    cycloethane                      three carbon atoms
    methyne                          two carbon atoms
    trans-but-1-ene                  Cis and trans
    (S)-pentan-3-ol                  four different groups
""")


@pytest.mark.parametrize(("smiles", "name"), SCHOOL_NAMES)
def test_a_molecule_has_its_school_name_and_the_name_reads_back(smiles, name):
    assert organic_name(smiles) == name
    assert read_organic_name(name) == [(Chem.CanonSmiles(smiles), name, "")]


@pytest.mark.parametrize(
    "smiles",
    [
        *("", "C(", "O", "[Na+].[Cl-]", "O=C=O", "C#N", "NC(N)=O", "c1ccncc1", "C1CCOC1", "COOC"),
        *("c1ccc2ccccc2c1", "CS(C)=O", "C[Mg]Br", "CC(=O)O[Na]", "[2H]CO", "[13CH4]", "[CH3]"),
        *("CN(C)(C)(C)C", "CC.O", "CC(=O)[O-].[Ca+2]", "[NH3+]CC(=O)[O-]", "C" * 31),
        "CCC(N)N(C)C",  # N1,N1-dimethyl would not say whether they share a nitrogen
    ],
)
def test_a_structure_out_of_scope_has_no_name(smiles):
    assert organic_name(smiles) is None


@pytest.mark.parametrize(("typed", "name"), OTHER_STYLES)
def test_another_style_is_no_fault(typed, name):
    assert [found[1:] for found in read_organic_name(typed)] == [(name, "")]


@pytest.mark.parametrize(("typed", "name", "why"), SLIPS)
def test_a_name_that_breaks_a_rule_is_told_which(typed, name, why):
    [found] = read_organic_name(typed)
    assert found.name == name
    assert found.fault.startswith(f"The right name is {name}. ")
    assert why in found.fault


@pytest.mark.parametrize(("typed", "why"), NOTHINGS)
def test_a_name_that_describes_nothing_is_refused(typed, why):
    with pytest.raises(OrganicNameError, match=why):
        read_organic_name(typed)


@pytest.mark.parametrize(
    ("typed", "names"),
    [
        ("pentanol", "pentan-1-ol pentan-2-ol pentan-3-ol"),
        ("hexanone", "hexan-2-one hexan-3-one"),
        ("dibromoethene", "1,1-dibromoethene 1,2-dibromoethene"),
        ("nitrophenol", "2-nitrophenol 3-nitrophenol 4-nitrophenol"),
    ],
)
def test_a_missing_locant_is_not_guessed(typed, names):
    assert [found.name for found in read_organic_name(typed)] == names.split()


def test_a_missing_numeral_is_not_guessed():
    names = [found.name for found in read_organic_name("tin 2-ethylhexanoate")]
    assert names == ["tin(II) 2-ethylhexanoate", "tin(IV) 2-ethylhexanoate"]


@pytest.mark.parametrize(
    "text",
    [
        *("", "water", "H2SO4", "octal", "propane gas", "amine", "ether", "alcohol", "methyl"),
        *("ammonium chloride", "hydrogen cyanide", "hydroxylamine", "sodium hydrogen sulfate"),
        *("thioacetamide", "ethyl oxalate", "perfluorotoluene", "(+)-butan-2-ol", "é" * 20),
        "methyl" * 60 + "methane",
    ],
)
def test_other_text_is_not_read(text):
    assert read_organic_name(text) == []


def test_the_order_of_atoms_does_not_change_the_name():
    for smiles in molecules(200, seed=3):
        [shuffled] = Chem.MolToRandomSmilesVect(Chem.MolFromSmiles(smiles), 1, randomSeed=1)
        assert organic_name(shuffled) == organic_name(smiles), smiles


def test_case_and_separators_do_not_change_the_reading():
    for name in filter(None, map(organic_name, molecules(200, seed=4))):
        for typed in (name.upper(), name.replace("-", "–"), name.replace(",", ", ")):
            assert read_organic_name(typed) == read_organic_name(name), typed


def test_mangled_and_costly_text_gives_structures_or_a_reason():
    chance = random.Random(5)
    parts = [re.findall(r"\d+|[a-z]+?(?:yl|o|an|en|di)|[a-z]+|.", name) for _, name in SCHOOL_NAMES]
    texts = list(COSTLY_NAMES)
    for _ in range(1500):
        mangled = list(chance.choice(parts))
        at = chance.randrange(len(mangled))
        mangled[at : at + chance.randint(0, 1)] = [chance.choice(chance.choice(parts))]
        texts.append("".join(mangled))
    found = []
    for text in texts:
        with suppress(OrganicNameError):
            found += read_organic_name(text)
    assert len(found) > 100
    assert all(Chem.MolFromSmiles(each.smiles) for each in found)
    assert any(list(map(organic_name, COSTLY_SMILES)))
