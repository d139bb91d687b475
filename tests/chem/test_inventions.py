import itertools
import random
from urllib.parse import quote

import pytest

from chem.bonding import invention
from chem.bonding.ionic import is_ionic_pair
from chem.bonding.mending import has_true_states, impossible_states
from chem.bonding.organic import could_be_organic, is_organic
from chem.bonding.topology import skeleton
from chem.bonding.valency import can_bond
from chem.core.formula import from_tiles
from chem.core.structure import read_graph
from chem.core.substance import species_id
from chem.verdicts.judgement import judge
from chem.verdicts.ruling import rule
from tests.helpers import look_up, play, rules, tiles

BAG = [*"HHHHHOOOOCCCNNSPFB", "Cl", "Br", "Na", "Ca", "Al", "Fe", "Cu", "Si"]


def is_drawn_as(verdict, smiles):
    return skeleton(read_graph(verdict.structure.smiles)) == skeleton(read_graph(smiles))


@pytest.mark.parametrize(
    ("laid", "smiles"),
    [
        ("CH3CH2OOOCH2F", "CCOOOCF"),
        ("HSCH2CH2NHCl", "SCCNCl"),
        ("(CH3)2NOOOH", "CN(C)OOO"),
        ("Br2CHOOF", "BrC(Br)OOF"),
        ("C3H7OOOF", "CCCOOOF"),
        ("C6H5OOOBr", "C1=CC=CC=C1OOOBr"),
        ("HOOCCH2OBr", "OC(=O)COBr"),
        ("OHCCH2OOF", "O=CCOOF"),
        ("CH3SO2OOBr", "CS(=O)(=O)OOBr"),
        ("CH3CH(OF)NHF", "CC(OF)NF"),
        ("CH3CH(ONa)OF", "CC([O-])OF.[Na+]"),
        ("H3COOOF", "COOOF"),
    ],
)
def test_what_the_tiles_spell_is_drawn_and_written(lexicon, laid, smiles):
    verdict = play(lexicon, laid, "theory")
    assert (verdict.status, verdict.formula) == ("hypothetical", laid)
    assert is_drawn_as(verdict, smiles)


def test_typed_dashes_draw_a_chain_where_tiles_mean_a_sulfoxide(lexicon):
    assert is_drawn_as(play(lexicon, "CH3SOCHFBr", "theory"), "CS(=O)C(F)Br")
    assert is_drawn_as(look_up(lexicon, "CH3-S-O-CHFBr", "theory"), "CSOC(F)Br")


@pytest.mark.parametrize("laid", ["HSO4Br", "LiPO2Br2", "H2SO7"])
def test_a_leading_cation_spells_no_bond_to_the_centre(lexicon, laid):
    graph = read_graph(play(lexicon, laid, "theory").structure.smiles)
    assert graph.partners("H") <= {"O"}
    assert all(atom.element == "O" for atom in graph.atoms if atom.charge < 0)


@pytest.mark.parametrize(
    ("laid", "formula", "name"),
    [
        ("Au2(SO3)3", "Au2(SO3)3", "gold(III) sulfite"),
        ("FeNNNOOOOOO", "Fe(NO2)3", "iron(III) nitrite"),
        ("OOOFeOOONNN", "Fe(NO2)3", "iron(III) nitrite"),
        ("OHSHCOFrHO", "FrCH3SO3", "francium methanesulfonate"),
        ("HOAg", "AgOH", "silver hydroxide"),
    ],
)
def test_a_hypothetical_salt_is_its_ions(lexicon, laid, formula, name):
    verdict = play(lexicon, laid, "theory")
    assert (verdict.status, verdict.formula, verdict.name) == ("hypothetical", formula, name)
    assert (verdict.structure.kind, verdict.structure.real) == ("ionic", False)
    assert verdict.charge_balance.balanced


def test_sulfur_takes_double_bonds_sooner_than_oxygen_makes_a_chain(lexicon):
    assert is_drawn_as(play(lexicon, "OOSOO", "theory"), "O=S1(=O)OO1")


@pytest.mark.parametrize(
    ("laid", "spelled"), [("NH4ClO", "ammonium hypochlorite"), ("CH2CHOH", "vinyl alcohol")]
)
def test_known_atoms_that_spell_another_isomer_say_so(client, laid, spelled):
    verdict = client.post("/v1/verdicts", json={"tiles": tiles(laid), "mode": "theory"}).json
    assert verdict["status"] == "known" and verdict["name"] != spelled
    assert spelled in verdict["notice"] and spelled in verdict["reason"]["message"]
    first, second, *_ = client.get(f"/v1/formulas/{laid}/structures").json["items"]
    assert (first["name"], first["known"]) == (spelled, False)
    assert first["species"] == verdict["reason"]["facts"]["spelled"]["species"]
    assert second["species"] == verdict["species"]


@pytest.mark.parametrize("laid", ["ClNH4", "OSiO", "HONa", "C2H5NO2", "HOCH2CH3", "OHH"])
def test_another_order_of_the_same_substance_gets_no_notice(lexicon, laid):
    assert "spelled" not in play(lexicon, laid, "theory").reason.facts.to_dict()


def test_only_a_spelled_isomer_gets_an_id_of_its_own(lexicon):
    ids = [play(lexicon, laid, "theory").species for laid in ("C2H6O3", "OOOCCHHHHHH")]
    assert ids[0] == ids[1]
    chain, branched, shuffled = (
        play(lexicon, laid, "theory").species for laid in ("CH3OOOF", "HOCH(OH)OF", "FOOOHHHC")
    )
    assert len({chain, branched, shuffled}) == 3
    assert play(lexicon, "FOOOCH3", "theory").species == chain
    assert play(lexicon, "HOOOOOOH", "theory").species == play(lexicon, "O6H2", "theory").species


@pytest.mark.parametrize(
    ("text", "name"),
    [("Cl", "chlorine"), ("HeO", None), ("NaCl2", None), ("Pb(NO3)4", "lead(IV) nitrate")],
)
def test_a_rejection_is_named_only_as_what_was_written(lexicon, text, name):
    verdict = look_up(lexicon, text)
    assert (verdict.valid, verdict.name) == (False, name)


def test_arithmetic_says_whether_an_organic_structure_exists(lexicon):
    checked = 0
    for size in range(2, 7):
        for symbols in itertools.combinations_with_replacement([*"CHNOSF", "Na", "Si"], size - 1):
            atoms = from_tiles(["C", *symbols]).composition
            if can_bond(atoms) and could_be_organic(atoms):
                checked += 1
                assert is_organic(invention.likeliest(atoms, lexicon.habits, True)), atoms
            elif can_bond(atoms):
                assert not any(map(is_organic, invention.plausible(atoms, lexicon.habits))), atoms
    assert checked > 300


def handfuls(seed, count):
    chance = random.Random(seed)
    return [chance.choices(BAG, k=chance.randint(2, 9)) for _ in range(count)]


@pytest.mark.parametrize("under", ["theory", "theory organic"])
def test_the_order_changes_no_ruling_and_drawing_changes_no_name(lexicon, under):
    for symbols in handfuls(3, 400):
        formula = from_tiles(symbols)
        drawn, undrawn = (judge(formula, rules(under), lexicon, d) for d in (True, False))
        assert (
            rule(from_tiles(sorted(symbols)), rules(under), lexicon).status == drawn.ruling.status
        )
        assert drawn.written == undrawn.written and undrawn.name in (drawn.name, None), symbols
        assert drawn.species == undrawn.species, symbols
        if drawn.structure:
            assert drawn.structure.graph.composition == formula.composition
            assert (
                under == "theory"
                or not drawn.ruling.valid
                or drawn.substance
                or is_organic(drawn.structure.graph)
            )


def test_no_ruling_builds_a_structure(lexicon):
    invention.likeliest.cache_clear()
    rulings = [rule(from_tiles(s), rules("theory organic"), lexicon) for s in handfuls(4, 500)]
    assert sum(ruling.status == "hypothetical" for ruling in rulings) > 50
    assert invention.likeliest.cache_info().misses == 0


@pytest.mark.parametrize("variants", [[], ["organic"]])
def test_every_sketch_url_draws_its_own_structure(client, variants):
    laid = [*handfuls(5, 60), *map(tiles, ("CH3OOOF", "CH3SOCHFBr", "Au2(SO3)3", "CH2CHOH"))]
    for symbols in laid:
        request = {"tiles": symbols, "mode": "theory", "variants": variants}
        verdict = client.post("/v1/verdicts", json=request).json
        text = quote(verdict["reason"]["facts"]["written"])
        listed = client.get(f"/v1/formulas/{text}/structures?limit=3&variants={','.join(variants)}")
        assert listed.status_code == 200, listed.text
        ways = listed.json["items"]
        assert len({way["species"] for way in ways}) == len(ways)
        for drawn in filter(None, (verdict["structure"], *ways)):
            assert drawn["description"] in client.get(drawn["sketch"]).text, (symbols, drawn)


@pytest.mark.parametrize(
    ("text", "shape", "free"),
    [
        ("BeCl2", "linear", "vapour"),
        ("BH3", "trigonal planar", "paper"),
        ("SbCl5^2-", "square pyramidal", "paper"),
    ],
)
def test_a_lookup_offers_the_free_molecule(client, text, shape, free):
    molecule = client.get(f"/v1/formulas/{quote(text)}").json["free_molecule"]
    assert (molecule["shape"]["name"], molecule["free"]) == (shape, free)
    assert molecule["description"] in client.get(molecule["sketch"]).text
    assert "free_molecule" not in client.get("/v1/formulas/NH3").json


@pytest.mark.parametrize("laid", ["NOHZn", "FeCOOOH", "MgOOOSHBr", "CCNOClClF"])
def test_a_shuffle_is_not_bracketed_into_a_structure(lexicon, laid):
    verdict = play(lexicon, laid, "theory")
    assert (verdict.status, verdict.species) == ("hypothetical", species_id(verdict.hill, 0))


def test_an_entrys_name_goes_only_with_its_own_structure(lexicon):
    verdict = play(lexicon, "CCO", "theory")
    assert verdict.name != "dicarbon monoxide" and "dicarbon monoxide" in verdict.reason.message


def test_a_skeleton_tells_where_each_hydrogen_is():
    assert skeleton(read_graph("SN=O")) != skeleton(read_graph("S=NO"))


def test_no_invention_bonds_a_metal_to_what_it_holds_as_an_ion(lexicon):
    chance, ionic = random.Random(6), 0
    for _ in range(300):
        symbols = [chance.choice(["K", "Ca"]), *chance.choices([*"HHHOOOCCNSF"], k=5)]
        verdict = judge(from_tiles(symbols), rules("theory"), lexicon)
        if verdict.ruling.status == "hypothetical":
            graph = verdict.structure.graph
            assert not any(is_ionic_pair(m, e) for m in ("K", "Ca") for e in graph.partners(m))
            has_cation = any(a.charge for a in graph.atoms if a.element in ("K", "Ca"))
            assert (verdict.structure.kind == "ionic") == has_cation and graph.charge == 0
            ionic += has_cation
    assert ionic > 80


def test_ions_do_not_change_the_id_of_a_spelled_structure(lexicon):
    verdict = play(lexicon, "CH3CH(ONa)OF", "theory")
    assert verdict.species == species_id(verdict.hill, 0, skeleton(read_graph("CC(O[Na])OF")))


@pytest.mark.parametrize(
    ("smiles", "count"),
    [("[SH4]", 1), ("[NH5]", 1), ("Cl[Mg][Mg]Cl", 2), ("Cl[Hg][Hg]Cl", 0), ("FOF", 0), ("S=S", 0)],
)
def test_impossible_states_are_counted(smiles, count):
    assert impossible_states(read_graph(smiles)) == count


@pytest.mark.parametrize("laid", ["ClH4OOPS", "AlBrCCu2H2OZn"])
def test_a_drawing_avoids_impossible_states_where_it_can(lexicon, laid):
    assert has_true_states(play_verdict(lexicon, laid).structure)


@pytest.mark.parametrize("laid", ["SH4", "NH5", "NaMgCl"])
def test_unavoidable_states_are_not_for_showing(lexicon, laid):
    assert not has_true_states(play_verdict(lexicon, laid).structure)


def play_verdict(lexicon, laid):
    return judge(from_tiles(tiles(laid)), rules("theory"), lexicon)


def test_an_invention_is_named_from_its_structure_only_if_that_is_drawn(lexicon):
    formula = from_tiles(tiles("CH3CHFCHBrCH2OH"))
    drawn, undrawn = (judge(formula, rules("theory"), lexicon, d) for d in (True, False))
    assert (drawn.name, undrawn.name) == ("2-bromo-3-fluorobutan-1-ol", None)
