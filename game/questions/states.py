"""Questions on oxidation states, where a school's rules give the answer."""

from chem.bonding.charge import State
from chem.core.elements import ELEMENTS
from chem.core.formula import signed
from chem.core.structure import Graph
from chem.core.substance import Lexicon
from chem.naming.salts import Salt
from chem.verdicts.judgement import Judgement
from chem.verdicts.wording import explain_balance
from game.questions.syllabus import (
    GROUPS_1_AND_2,
    Draft,
    has_true_charges,
    is_textbook,
    textbook_salt,
)

# The states that pupils are told, from which they work out one other.
_TOLD = {"H": 1, "O": -2, "F": -1, "Cl": -1, "Br": -1, "I": -1, "Al": 3, **GROUPS_1_AND_2}
# Bonds between atoms so alike in electronegativity that books give the electrons to either.
_DISPUTED = {"N": {"Cl", "Br", "I"}, "H": {"B", "Si", "Ge", "Sn", "P", "As", "Sb", "Te"}}
_POSSIBLE = range(-4, 9)


def _is_disputed(graph: Graph) -> bool:
    ends = [(graph.atoms[bond.a].element, graph.atoms[bond.b].element) for bond in graph.bonds]
    is_uneven_element = len(graph.composition) == 1 and any(atom.charge for atom in graph.atoms)
    return is_uneven_element or any(
        a in _DISPUTED.get(b, ()) or b in _DISPUTED.get(a, ()) for a, b in ends
    )


def _unknown(states: tuple[State, ...], salt: Salt | None) -> State | None:
    """Returns the state to ask for: the one that pupils aren't told, or a salt's metal's."""
    untold = [state for state in states if _TOLD.get(state.element) != state.state]
    if len(untold) > 1:
        return next((s for s in untold if salt and s.element in salt.cation.metals), None)
    return min(untold or states, key=lambda state: state.element in ("H", "O"))


def on_oxidation(verdict: Judgement, lexicon: Lexicon) -> Draft | None:
    balance, drawn = verdict.charge_balance, verdict.structure
    salt, substance = textbook_salt(verdict, lexicon), verdict.substance
    is_fair = (
        has_true_charges(salt)
        if salt
        else substance and not substance.organic and is_textbook(substance, lexicon)
    )
    has_one_each = len(balance.states) == len(verdict.formula.composition) and not balance.means
    is_whole = all(state.state.denominator == 1 for state in balance.states)
    if not (is_fair and balance.balanced and has_one_each and is_whole and drawn):
        return None
    if _is_disputed(drawn.graph) or (asked := _unknown(balance.states, salt)) is None:
        return None
    state, name = int(asked.state), ELEMENTS[asked.element].name
    near = (-state, state * asked.atoms, state + 1, state - 1, state - 2, state + 2, state - 3)
    subject = f"oxidation state of {name} in {verdict.display}"
    why = f"The {subject} is {signed(state)}. {explain_balance(balance)}"
    wrong = [signed(other) for other in near if other in _POSSIBLE]
    return Draft(f"What is the {subject}?", signed(state), wrong, why)
