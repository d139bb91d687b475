"""Fuzzes the formula reader: only FormulaError may escape, and no text may take over a second.

pip install atheris==3.0.0
python -m tests.fuzz.formulas -max_total_time=600 -max_len=1100 -len_control=20
"""

import sys
import time
from contextlib import suppress

import atheris

with atheris.instrument_imports(include=["chem"]):
    from cache.shipped.lexicon import ShippedLexicon
    from chem.core.grammar import FormulaError
    from chem.text.typed import read_text

# Random bytes are seldom UTF-8, so each byte above ASCII stands for something that people type.
PIECES = [
    *"⁰¹²³⁴⁹⁺⁻₀₁₂₃₉₊₋·•×−–≡═½¼↑↓ˆ⁄【】（）ＨＯ２СНОΟßİıſǅﬁ㎎Ⅲ٣①\u00a0\u200b\u0301\ud800",
    *["H2O", "·5H2O", "SO4", "CH3", "CH2", "(OH)2", "COOH", "NH4", "Ca", "Fe", "Cl", "Na", "co"],
    *["(aq)", "(S)", "(III)", "<sub>", "</sub>", "<sup>", "</sup>", "_{2}", "^2-", "0.5", "1/2"],
    *["[14C]", "^{13}", "¹⁸O", "D2", "Me", "t-Bu", "OAc", "[+3]"],
    *["9" * 40, " " * 100, "(" * 5, ")9" * 5, "cosi" * 5, "²" * 100],
]
LEXICON = ShippedLexicon()


def read(data):
    text = "".join(chr(b) if b < 128 else PIECES[(b - 128) % len(PIECES)] for b in data)
    start = time.process_time()
    with suppress(FormulaError):
        assert read_text(text, LEXICON).formula.size > 0, text
    assert time.process_time() - start < 1, text


if __name__ == "__main__":
    atheris.Setup(sys.argv, read)
    atheris.Fuzz()
