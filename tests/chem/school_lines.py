"""Random school molecules, each as a textbook's condensed formula and as SMILES.

Both are put together from the same parts, with none of the product's code.
"""

# (after a carbon, at the start of a line, at its end, SMILES from the carbon outward)
_HALOGENS = [(x, x, x, x) for x in ("F", "Cl", "Br", "I")]
_ENDS = [
    ("OH", "HO", "OH", "O"),
    ("NH2", "H2N", "NH2", "N"),
    ("NH2", "NH2", "NH2", "N"),
    ("SH", "HS", "SH", "S"),
    ("NO2", "O2N", "NO2", "[N+](=O)[O-]"),
    ("CN", "NC", "CN", "C#N"),
    ("CHO", "OHC", "CHO", "C=O"),
    ("COOH", "HOOC", "COOH", "C(=O)O"),
    ("CO2H", "HO2C", "CO2H", "C(=O)O"),
    ("COCl", "ClOC", "COCl", "C(=O)Cl"),
    ("CONH2", "H2NOC", "CONH2", "C(=O)N"),
    ("COOCH3", "CH3OOC", "COOCH3", "C(=O)OC"),
    ("OCOCH3", "CH3COO", "OCOCH3", "OC(=O)C"),
    ("OCH3", "CH3O", "OCH3", "OC"),
    ("COCH3", "CH3CO", "COCH3", "C(=O)C"),
    ("NHCH3", "CH3NH", "NHCH3", "NC"),
    ("C6H5", "C6H5", "C6H5", "c1ccccc1"),
    ("CH2OH", "HOH2C", "CH2OH", "CO"),
]
_ALKYLS = [
    ("CH3", "CH3", "CH3", "C"),
    ("CH2CH3", "CH3CH2", "CH2CH3", "CC"),
    ("C2H5", "C2H5", "C2H5", "CC"),
    ("CH(CH3)2", "(CH3)2CH", "CH(CH3)2", "C(C)C"),
]
_LINKS = [("O", "O"), ("CO", "C(=O)"), ("COO", "C(=O)O"), ("NH", "N"), ("CONH", "C(=O)N")]


def _group(chance):
    return chance.choice(chance.choices([_ALKYLS[:1], _ALKYLS, _HALOGENS, _ENDS], [3, 1, 2, 2])[0])


def _carbon(chance, free, hydrogens_off=0):
    """A chain atom with so many places left for hydrogens and branches."""
    branches = [_group(chance) for _ in range(free) if chance.random() < 0.2]
    hydrogens = free - len(branches) + hydrogens_off
    line = "C" + ("" if not hydrogens else "H" if hydrogens == 1 else f"H{hydrogens}")
    if len(branches) == 2 and branches[0] == branches[1]:
        line += f"{branches[0][0]}2" if branches[0] in _HALOGENS else f"({branches[0][0]})2"
    else:
        bare = all(branch in _HALOGENS for branch in branches) and chance.random() < 0.5
        line += "".join(branch[0] if bare else f"({branch[0]})" for branch in branches)
    return line, "C" + "".join(f"({branch[3]})" for branch in branches)


def school_line(chance, crowded=False):
    """The formula and its SMILES. If `crowded`, one carbon as written has a hydrogen too many."""
    length, dash = chance.randint(1, 6), chance.choice(["", "", "", "-"])
    orders = [1] * (length + 1)
    for place in range(1, length):
        if orders[place - 1] == 1 and chance.random() < 0.2:
            orders[place] = chance.choice([2, 2, 2, 3])
    first, last, wrong = _group(chance), _group(chance), chance.randrange(length)
    line, smiles = first[1], ""
    for place in range(length):
        if place and orders[place] == 1 and chance.random() < 0.12:
            written, link = chance.choice(_LINKS)
            line, smiles = line + dash + written, smiles + link
        free = 4 - orders[place] - orders[place + 1]
        written, atom = _carbon(chance, free, crowded and place == wrong)
        line += (dash, "=", "≡")[orders[place] - 1] + written
        smiles += ("", "=", "#")[orders[place] - 1] + atom + (f"({first[3]})" if not place else "")
    return line + dash + last[2], smiles + last[3]
