"""Reads the families of the word lists, and writes out each one's members."""

import itertools
import re
import tomllib
from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from chem.verdicts.ruleset import WordList

_SET = re.compile(r"\{(\w+)\}")


class Section(StrEnum):
    ELEMENTS = "elements"
    INORGANIC = "inorganic"
    SALTS = "salts"
    ORGANIC = "organic"


class Member(NamedTuple):
    formula: str
    name: str  # of the one isomer that is meant. Empty where the formula spells it
    group: str
    section: Section


def written_out(pattern: str, sets: Mapping[str, str]) -> Iterator[str]:
    """Yields the pattern with each member of its sets. A set that comes twice is filled alike.

    >>> list(written_out("CH2{X}CH2{X}", {"X": "Cl Br"}))
    ['CH2ClCH2Cl', 'CH2BrCH2Br']
    """
    names = list(dict.fromkeys(_SET.findall(pattern)))
    for chosen in itertools.product(*(sets[name].split() for name in names)):
        yield pattern.format_map(dict(zip(names, chosen, strict=True)))


@cache
def members(word_list: WordList) -> tuple[Member, ...]:
    """Returns the members of every family of the list, in the order of the file."""
    table = tomllib.loads(files(__package__).joinpath("families.toml").read_text("utf-8"))
    sets = table.pop("sets")
    levels = ("school", "senior") if word_list is WordList.SENIOR else ("school",)
    found = []
    for section, groups in table.items():
        for (group, family), level in itertools.product(groups.items(), levels):
            for text in family.get(level, "").split():
                pattern, _, name = text.partition("=")
                found += [
                    Member(formula, name.replace("_", " "), group, Section(section))
                    for formula in written_out(pattern, sets)
                ]
    return tuple(found)
