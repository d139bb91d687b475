"""Questions on how a formula's atoms bond."""

import itertools
from collections import Counter
from collections.abc import Iterator

from chem.bonding.learning import is_usual
from chem.bonding.shapes import shape_of
from chem.core.elements import ELEMENTS, METALS, VALENCIES
from chem.core.structure import Graph, write_smiles
from chem.core.substance import Kind, Lexicon
from chem.verdicts.judgement import Judgement
from game.questions.syllabus import Draft, is_textbook

_SHAPES = (
    *("linear", "bent", "trigonal planar", "trigonal pyramidal", "T-shaped", "tetrahedral"),
    *("square planar", "seesaw", "trigonal bipyramidal", "square pyramidal", "octahedral"),
)
# How so many atoms and lone pairs lie together, which some books call the shape too.
_ARRANGEMENTS = {3: "trigonal planar", 4: "tetrahedral", 5: "trigonal bipyramidal", 6: "octahedral"}
_CHAIN_FORMERS = ("B", "Si")  # where a formula would give them a double bond, as in SiO₃²⁻
_ONE_USUAL_VALENCY = frozenset({"H", "C", "N", "O", "F", "Cl", "Br", "I", "Si"})
_MOST_SKETCHED = 9  # atoms, so that four sketches fit a phone
_SIGNS = " –=≡"


def _molecule(verdict: Judgement) -> Graph | None:
    """Returns the formula's graph if it is a single molecule or ion, and not part of a network."""
    drawn, substance = verdict.structure, verdict.substance
    if not drawn or len(drawn.graph.pieces()) > 1 or (substance and substance.unit_only):
        return None
    return drawn.graph if drawn.kind is Kind.MOLECULAR or verdict.ruling.charge else None


def _plain_molecule(verdict: Judgement, lexicon: Lexicon) -> Graph | None:
    """Returns the molecule if every atom has its lowest valency, so all books draw it alike."""
    graph = _molecule(verdict)
    if graph is None or not is_usual(graph):
        return None
    is_lowest = all(
        atom.element not in METALS and sum(around.values()) == VALENCIES[atom.element][0]
        for atom, around in zip(graph.atoms, graph.neighbours, strict=True)
    )
    is_plain = _ONE_USUAL_VALENCY.issuperset(dict(graph.composition))
    has_ring = len(graph.bonds) >= len(graph.atoms)
    may_be_aromatic = has_ring and any(bond.order > 1 for bond in graph.bonds)
    is_sure = (is_plain or is_textbook(verdict.substance, lexicon)) and not may_be_aromatic
    return graph if is_lowest and is_sure else None


def _valencies(graph: Graph) -> str:
    return ", ".join(f"{ELEMENTS[s].name} {VALENCIES[s][0]}" for s, _ in graph.composition)


def on_bonds(verdict: Judgement, lexicon: Lexicon) -> Draft | None:
    if (graph := _plain_molecule(verdict, lexicon)) is None:
        return None
    pairs = sum(bond.order for bond in graph.bonds)
    terms = " + ".join(f"{count} × {VALENCIES[s][0]}" for s, count in graph.composition)
    why = (
        f"Each atom makes its usual number of bonds: {_valencies(graph)}. That is {terms} = "
        f"{2 * pairs} ends. A bond has two, so {verdict.display} has {pairs} "
        f"bond{'s' * (pairs > 1)}."
    )
    # A real molecule with an invention's atoms may bond in another way.
    opening = "How many bonds" if verdict.substance else "With usual valencies, how many bonds"
    text = f"{opening} are in {verdict.display}? Count a double bond as two, a triple as three."
    near = (2 * pairs, len(graph.bonds), pairs + 1, pairs - 1, pairs + 2, pairs + 3)
    return Draft(text, str(pairs), [str(count) for count in near if count], why)


def on_shape(verdict: Judgement, lexicon: Lexicon) -> Draft | None:
    graph = _molecule(verdict) if is_textbook(verdict.substance, lexicon) else None
    shape = shape_of(graph) if graph else None
    right = next((name for name in _SHAPES if shape and name.lower() == shape.name), None)
    if not graph or not shape or not right:
        return None
    centre, arms = graph.atoms[shape.centre].element, graph.neighbours[shape.centre]
    if centre in METALS or (centre in _CHAIN_FORMERS and max(arms.values()) > 1):
        return None
    pairs, odd = divmod(graph.unshared_electrons(shape.centre), 2)
    lone = "no lone pair" if not pairs else f"{pairs} lone pair{'s' * (pairs > 1)}"
    why = (
        f"{verdict.display} is {right}{'-shaped' * (right == 'seesaw')}. Its central "
        f"{ELEMENTS[centre].name} atom holds {len(arms)} atoms and has "
        f"{'one unpaired electron and ' * odd}{lone}, and "
        f"{'all these' if pairs or odd else 'its bonds'} keep as far apart as they can."
    )
    place = _SHAPES.index(right)
    wrong = [name for name in _SHAPES if name != _ARRANGEMENTS.get(len(arms) + pairs + odd)]
    wrong.sort(key=lambda name: abs(_SHAPES.index(name) - place))
    kind = "ion" if verdict.ruling.charge else "molecule"
    return Draft(f"What shape is the {verdict.display} {kind}?", right, wrong, why)


def _misdrawn(graph: Graph) -> Iterator[Graph]:
    """Yields copies with one bond of the wrong order, or one end atom on the wrong neighbour."""
    bonds = graph.bonds
    for step, (place, bond) in itertools.product((-1, 1), enumerate(bonds)):
        has_hydrogen = ("H", 0) in (graph.atoms[bond.a], graph.atoms[bond.b])
        if 1 <= bond.order + step <= 3 and not has_hydrogen:
            changed = bond._replace(order=bond.order + step)
            yield Graph(graph.atoms, (*bonds[:place], changed, *bonds[place + 1 :]))
    for (place, bond), host in itertools.product(enumerate(bonds), range(len(graph.atoms))):
        end = next((atom for atom in bond[:2] if len(graph.neighbours[atom]) == 1), None)
        if end is not None and host not in bond[:2]:
            moved = bond._replace(a=host, b=end)
            yield Graph(graph.atoms, (*bonds[:place], moved, *bonds[place + 1 :]))


def _in_words(graph: Graph) -> str:
    """Returns the bonds as text, for a client that shows no sketch."""
    symbols = [atom.element for atom in graph.atoms]
    bonds = Counter(_SIGNS[n].join(sorted((symbols[a], symbols[b]))) for a, b, n in graph.bonds)
    return ", ".join(f"{count} × {bond}" for bond, count in sorted(bonds.items()))


def on_sketch(verdict: Judgement, lexicon: Lexicon) -> Draft | None:
    graph = _plain_molecule(verdict, lexicon)
    if graph is None or not 2 < len(graph.atoms) <= _MOST_SKETCHED:
        return None
    # Sulfur and phosphorus have higher valencies too, with which a changed drawing could be right.
    wrong = [other for other in _misdrawn(graph) if not is_usual(other)]
    wrong.sort(key=_overworked_hydrogens)  # the least tempting
    structures = {
        _in_words(each): write_smiles(each, explicit=True) for each in (*reversed(wrong), graph)
    }
    why = (
        f"The right sketch of {verdict.display} has {_in_words(graph)}. "
        f"Each atom makes its usual number of bonds: {_valencies(graph)}."
    )
    # Not just "which is right": a wrong one with charges added can be a real isomer, as HNC is.
    text = f"Which {verdict.display} has the usual valencies?"
    return Draft(text, _in_words(graph), list(map(_in_words, wrong)), why, structures)


def _overworked_hydrogens(graph: Graph) -> int:
    atoms = zip(graph.atoms, graph.neighbours, strict=True)
    return sum(atom.element == "H" and sum(around.values()) > 1 for atom, around in atoms)


def _school_mass(symbol: str) -> float:
    """Returns the atomic mass as schools round it: to a whole number, but 35.5 for chlorine."""
    mass = float(ELEMENTS[symbol].mass)
    return int(mass) + 0.5 if abs(mass % 1 - 0.5) < 0.06 else round(mass)


def on_mass(verdict: Judgement) -> Draft:
    """Returns a question on the formula mass, which is the fallback when no other is sure."""
    atoms = verdict.formula.composition
    masses = {symbol: _school_mass(symbol) for symbol, _ in atoms}
    whole = sum(masses[symbol] * count for symbol, count in atoms)
    given = ", ".join(f"{symbol} as {mass:g}" for symbol, mass in masses.items())
    terms = " + ".join(f"{count} × {masses[symbol]:g}" for symbol, count in atoms)
    step = min(masses.values())
    near = (
        sum(masses.values()),
        whole - step,
        whole + step,
        2 * whole,
        whole + 2 * step,
        3 * whole,
    )
    subject = f"relative formula mass of {verdict.display}"
    text, why = f"What is the {subject}? Take {given}.", f"The {subject} is {terms} = {whole:g}."
    return Draft(text, f"{whole:g}", [f"{mass:g}" for mass in near], why)
