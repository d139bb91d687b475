"""Sentences on what typed text states: a wrong bond, an open choice, or an isotope."""

from chem.core.elements import ELEMENTS
from chem.core.formula import display
from chem.core.statement import Bonding, Misbonding
from chem.core.stereo import leaves_geometry_open
from chem.core.structure import BOND_NAMES
from chem.verdicts.isotopologues import isotope_names
from chem.verdicts.judgement import Judgement

_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth")
_MOST_NAMED = 4


def _shown(text: str) -> str:
    body, _, charge = text.partition("^")
    return display(body, int(charge[-1] + (charge[:-1] or "1")) if charge else 0)


def explain_misbonding(wrong: Misbonding) -> list[str]:
    name = ELEMENTS[wrong.element].name
    if wrong.place > len(_ORDINALS):
        atom = f"{name} number {wrong.place}"
    else:
        atom = f"the {_ORDINALS[wrong.place - 1]} {name}" if wrong.place else f"this {name}"
    bond = f"with the {BOND_NAMES[wrong.bond]} bond that is typed, " if wrong.bond else ""
    usual = "1 bond" if wrong.wanted == 1 else f"{wrong.wanted} bonds"
    sentences = [f"{name.capitalize()} makes {usual}, but {bond}{atom} has {wrong.made}."]
    room = wrong.hydrogens + wrong.wanted - wrong.made
    if wrong.backwards:
        sentences = [
            "The end group is written in the wrong order, which gives its atoms the wrong bonds."
        ]
    elif wrong.radical:
        sentences.append("The dot marks an unpaired electron: this is a radical.")
    elif wrong.element != "H" and 0 <= room < wrong.hydrogens:
        sentences.append(f"It has too many hydrogens: there is room for {room or 'none'}.")
    elif wrong.hydrogens and wrong.made < wrong.wanted:
        sentences.append("It lacks a hydrogen or a bond.")
    elif wrong.element == "O" and wrong.made < wrong.wanted and not wrong.bond:
        sentences.append("It lacks a charge or a hydrogen.")
    if wrong.meant:
        sentences.append(f"Did you mean {' or '.join(map(_shown, wrong.meant))}?")
    return sentences


def _open_choices(judgement: Judgement, stated: Bonding) -> list[str]:
    names = [entry.name for entry in judgement.records.also_meant[:_MOST_NAMED]]
    more = len(judgement.records.also_meant) - len(names)
    listed = ", ".join([*names, f"and {more} more"] if more else names)
    if stated.partial:
        said = "This formula doesn't say how its summed group is built, so one isomer is shown."
        return [said, f"It also fits {listed}."] if names else [said]
    forms = [f"Known forms: {listed}."] if names else []
    if leaves_geometry_open(stated.smiles):
        return ["Neither cis nor trans is stated, so this stands for both.", *forms]
    return ["No stereo is stated.", *forms] if forms and judgement.name not in names else []


def typed_notice(judgement: Judgement) -> str:
    """Says what the text leaves open, and what its isotopes change."""
    formula, sentences = judgement.formula, []
    if isinstance(formula.stated, Bonding):
        sentences += _open_choices(judgement, formula.stated)
    if formula.isotopes:
        isotopes = isotope_names(formula)
        sentences.append(f"The mass is worked out with {isotopes}. Isotopes change no ruling.")
        if judgement.structure and not any(judgement.structure.mass_numbers):
            sentences.append("The text doesn't say which atoms they are, so none is marked.")
    return " ".join(sentences)
