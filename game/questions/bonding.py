"""Questions on how a formula's atoms bond."""

import itertools
from collections import Counter
from collections.abc import Iterator

from chem.bonding.charge import State
from chem.bonding.learning import is_usual
from chem.bonding.shapes import shape_of
from chem.core.elements import ELEMENTS, METALS, VALENCIES
from chem.core.formula import signed
from chem.core.structure import Graph, write_smiles
from chem.core.substance import Kind, Lexicon
from chem.verdicts.verdict import Verdict
from chem.verdicts.wording import explain_balance
from game.questions.draft import Draft

_SHAPES = (
    *("linear", "bent", "trigonal planar", "trigonal pyramidal", "t-shaped", "tetrahedral"),
    *("square planar", "seesaw", "trigonal bipyramidal", "square pyramidal", "octahedral"),
)
_MOST_SKETCHED = 9  # atoms, so that four sketches fit a phone
_SIGNS = " –=≡"


def _plain_molecule(verdict: Verdict) -> Graph | None:
    """One molecule with every atom at its lowest valency, so that no book draws it otherwise."""
    drawn = verdict.structure
    if not drawn or drawn.kind is not Kind.MOLECULAR or len(drawn.graph.pieces()) > 1:
        return None
    graph = drawn.graph
    atoms = zip(graph.atoms, graph.neighbours, strict=True)
    return (
        graph
        if is_usual(graph)
        and all(
            atom.element not in METALS and sum(around.values()) == VALENCIES[atom.element][0]
            for atom, around in atoms
        )
        else None
    )


def _valencies(graph: Graph) -> str:
    return ", ".join(f"{ELEMENTS[s].name} {VALENCIES[s][0]}" for s, _ in graph.composition)


def on_bonds(verdict: Verdict, _: Lexicon) -> Draft | None:
    if (graph := _plain_molecule(verdict)) is None:
        return None
    pairs = sum(bond.order for bond in graph.bonds)
    terms = " + ".join(f"{count} × {VALENCIES[s][0]}" for s, count in graph.composition)
    why = (
        f"Each atom makes its usual number of bonds: {_valencies(graph)}. That gives {terms} = "
        f"{2 * pairs} ends, and every bond has two, so that makes {pairs}."
    )
    text = (
        f"How many bonds hold {verdict.display} together? "
        "Count a double bond as two and a triple bond as three."
    )
    near = (2 * pairs, len(graph.bonds), pairs + 1, pairs - 1, pairs + 2, pairs + 3)
    return Draft(text, str(pairs), [str(count) for count in near if count], why)


def on_shape(verdict: Verdict, _: Lexicon) -> Draft | None:
    graph = verdict.structure.graph if verdict.structure else None
    shape = shape_of(graph) if graph else None
    if not graph or not shape or shape.name not in _SHAPES:
        return None
    pairs, odd = divmod(graph.unshared_electrons(shape.centre), 2)
    lone = "no lone pair" if not pairs else f"{pairs} lone pair{'s' * (pairs > 1)}"
    why = (
        f"The {ELEMENTS[graph.atoms[shape.centre].element].name} atom holds "
        f"{len(graph.atoms) - 1} atoms and has {'one odd electron and ' * odd}{lone}. "
        f"Electrons keep as far apart as they can, so the shape is {shape.name}."
    )
    place = _SHAPES.index(shape.name)
    wrong = sorted(_SHAPES, key=lambda name: abs(_SHAPES.index(name) - place))
    return Draft(f"What shape is {verdict.display}?", shape.name, wrong, why)


def on_oxidation(verdict: Verdict, _: Lexicon) -> Draft | None:
    balance = verdict.charge_balance
    roles = Counter(state.element for state in balance.states)

    def is_sure(state: State) -> bool:
        return (
            roles[state.element] == 1
            and state.state.denominator == 1
            and state not in balance.means
        )

    # A pupil can work out one unknown. An invented molecule's states hang on how it is drawn.
    others = [state for state in balance.states if state.element not in ("H", "O")]
    is_fair = verdict.is_salt or (verdict.substance and not verdict.substance.organic)
    if not (balance.balanced and is_fair and all(map(is_sure, balance.states))) or len(others) > 2:
        return None
    asked = max(others or balance.states, key=lambda s: (len(VALENCIES[s.element]), s.state))
    state, name = int(asked.state), ELEMENTS[asked.element].name
    near = (-state, state * asked.atoms, state + 1, state - 1, state - 2, state + 2)
    text = f"What is the oxidation state of {name} in {verdict.display}?"
    return Draft(text, signed(state), list(map(signed, near)), explain_balance(balance))


def _misdrawn(graph: Graph) -> Iterator[Graph]:
    """With one bond of the wrong order, or one end atom on the wrong neighbour."""
    bonds = graph.bonds
    for step, (place, bond) in itertools.product((-1, 1), enumerate(bonds)):
        if 1 <= bond.order + step <= 3 and ("H", 0) not in (
            graph.atoms[bond.a],
            graph.atoms[bond.b],
        ):
            changed = bond._replace(order=bond.order + step)
            yield Graph(graph.atoms, (*bonds[:place], changed, *bonds[place + 1 :]))
    for (place, bond), host in itertools.product(enumerate(bonds), range(len(graph.atoms))):
        end = next((atom for atom in bond[:2] if len(graph.neighbours[atom]) == 1), None)
        if end is not None and host not in bond[:2]:
            moved = bond._replace(a=host, b=end)
            yield Graph(graph.atoms, (*bonds[:place], moved, *bonds[place + 1 :]))


def _in_words(graph: Graph) -> str:
    """The bonds, for a client that shows no sketch."""
    symbols = [atom.element for atom in graph.atoms]
    bonds = Counter(_SIGNS[n].join(sorted((symbols[a], symbols[b]))) for a, b, n in graph.bonds)
    return ", ".join(f"{count} × {bond}" for bond, count in sorted(bonds.items()))


def on_sketch(verdict: Verdict, _: Lexicon) -> Draft | None:
    graph = _plain_molecule(verdict)
    if graph is None or not 2 < len(graph.atoms) <= _MOST_SKETCHED:
        return None
    # Sulfur and phosphorus have higher valencies too, with which a changed drawing could be right.
    wrong = [other for other in _misdrawn(graph) if not is_usual(other)]
    wrong.sort(key=_overworked_hydrogens)  # the least tempting
    structures = {
        _in_words(each): write_smiles(each, explicit=True) for each in (*reversed(wrong), graph)
    }
    why = f"Only there does every atom make its usual number of bonds: {_valencies(graph)}."
    text = f"Which sketch of {verdict.display} is right?"
    return Draft(text, _in_words(graph), list(map(_in_words, wrong)), why, structures)


def _overworked_hydrogens(graph: Graph) -> int:
    atoms = zip(graph.atoms, graph.neighbours, strict=True)
    return sum(atom.element == "H" and sum(around.values()) > 1 for atom, around in atoms)


def on_mass(verdict: Verdict) -> Draft:
    """Every formula has one, so this is asked where nothing else is sure."""
    atoms = verdict.formula.composition
    masses = {symbol: round(float(ELEMENTS[symbol].mass)) for symbol, _ in atoms}
    whole = sum(masses[symbol] * count for symbol, count in atoms)
    given = ", ".join(f"{symbol} as {mass}" for symbol, mass in masses.items())
    terms = " + ".join(f"{count} × {masses[symbol]}" for symbol, count in atoms)
    lightest = min(masses.values())
    near = (
        sum(masses.values()),
        whole - lightest,
        whole + lightest,
        2 * whole,
        whole + 2 * lightest,
        3 * whole,
    )
    text = f"What is the relative formula mass of {verdict.display}? Take {given}."
    return Draft(text, str(whole), list(map(str, near)), f"Every atom counts: {terms} = {whole}.")
