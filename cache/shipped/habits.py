"""The learned habits of bonding as sorted text, which the lexicon's build writes."""

from functools import cache
from pathlib import Path

from chem.core.habits import Environment, Habits, Link, RingSystem

HABITS_FILE = Path(__file__).parents[1] / "data" / "habits.tsv"
_SIGNS = " -=#"  # by bond order


def _link(text: str) -> Link:
    return text[1:], _SIGNS.index(text[0])


# Thousands of ring systems share a few bonds and sites. Each is made once, which spares 5 MB.
@cache
def _bond(text: str) -> tuple[int, int, int]:
    return int(text[0]), int(text[2]), _SIGNS.index(text[1])


@cache
def _site(text: str) -> tuple[int, Link]:
    return int(text[0]), _link(text[1:])


def write_habits(habits: Habits) -> str:
    """Returns rows of a kind, a count and what was counted: `chain 12 S -O -O =O =O`."""
    rows: list[tuple[str, float, str]] = []
    for kind, counts in (("chain", habits.in_chains), ("ring", habits.in_rings)):
        for (element, links), count in counts.items():
            rows.append((kind, count, " ".join([element, *(_SIGNS[o] + s for s, o in links)])))
    for (atoms, bonds, sites), count in habits.ring_systems.items():
        inside = " ".join(f"{a}{_SIGNS[order]}{b}" for a, b, order in bonds)
        outside = " ".join(f"{at}{_SIGNS[order]}{symbol}" for at, (symbol, order) in sites)
        rows.append(("system", count, f"{' '.join(atoms)};{inside};{outside}"))
    rows += [("size", count, str(size)) for size, count in habits.ring_sizes.items()]
    rows.sort(key=lambda row: (row[0], row[2]))
    return "kind\tcount\twhat\n" + "".join(f"{k}\t{n:.2f}\t{what}\n" for k, n, what in rows)


def read_habits(text: str) -> Habits:
    environments: dict[str, dict[Environment, float]] = {"chain": {}, "ring": {}}
    systems, sizes = {}, {}
    for kind, count, what in (line.split("\t") for line in text.splitlines()[1:]):
        if kind == "size":
            sizes[int(what)] = float(count)
        elif kind == "system":  # its atoms are numbered with one digit
            atoms, inside, outside = (part.split() for part in what.split(";"))
            bonds, sites = tuple(map(_bond, inside)), tuple(map(_site, outside))
            systems[RingSystem(tuple(atoms), bonds, sites)] = float(count)
        else:
            element, *links = what.split()
            environments[kind][Environment(element, tuple(map(_link, links)))] = float(count)
    return Habits(environments["chain"], environments["ring"], systems, sizes)


@cache
def shipped_habits() -> Habits:
    return read_habits(HABITS_FILE.read_text("utf-8"))
