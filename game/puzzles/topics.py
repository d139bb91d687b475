"""The topics of puzzles."""

from chem.core.codes import Code


class Topic(Code):
    MOLECULES = "molecules"
    BINARY_SALTS = "binary_salts"
    COMPOUND_IONS = "compound_ions"
    BRACKETS = "brackets"
    ROMAN_NUMERALS = "roman_numerals"
    ACIDS = "acids"
    ORGANIC = "organic"
    BEST_PLAY = "best_play"
