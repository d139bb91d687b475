"""The word parts that writing and reading share."""

from enum import IntEnum

from chem.naming.counting import MULTIPLIERS

# For groups in brackets
GROUP_MULTIPLIERS = ("", "", "bis", "tris", *(f"{word}kis" for word in MULTIPLIERS[4:]))

HALO = {"F": "fluoro", "Cl": "chloro", "Br": "bromo", "I": "iodo"}
HALIDES = {"F": "fluoride", "Cl": "chloride", "Br": "bromide", "I": "iodide"}

MOST_ATOMS = 100  # besides hydrogen


class Family(IntEnum):
    """The groups that can end a name. Of those in a molecule, the first here does."""

    CARBOXYLATE = 1
    ALKOXIDE = 2
    ACID = 3
    ANHYDRIDE = 4
    ESTER = 5
    ACYL_HALIDE = 6
    AMIDE = 7
    NITRILE = 8
    ALDEHYDE = 9
    KETONE = 10
    ALCOHOL = 11
    THIOL = 12
    AMINE = 13

    @property
    def has_carbon(self) -> bool:
        """Returns whether the group has a carbon of its own, which can only end a chain."""
        return self < Family.KETONE and self is not Family.ALKOXIDE


# A family's ending where its carbon, if it has one, is counted in the chain, and where it is not.
ENDINGS = {
    Family.CARBOXYLATE: ("oate", "carboxylate"),
    Family.ALKOXIDE: ("olate", ""),
    Family.ACID: ("oic acid", "carboxylic acid"),
    Family.ANHYDRIDE: ("oic", "carboxylic"),
    Family.ESTER: ("oate", "carboxylate"),
    Family.ACYL_HALIDE: ("oyl", "carbonyl"),
    Family.AMIDE: ("amide", "carboxamide"),
    Family.NITRILE: ("nitrile", "carbonitrile"),
    Family.ALDEHYDE: ("al", "carbaldehyde"),
    Family.KETONE: ("one", ""),
    Family.ALCOHOL: ("ol", ""),
    Family.THIOL: ("thiol", ""),
    Family.AMINE: ("amine", ""),
}
