"""The referee against tools that do only a part of its job."""

import gc
import itertools
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import molmass
from pydantic_core import to_json
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from benchmarks.inputs import Tiles, drawn, varied
from benchmarks.measuring import forget, percentile, report, seconds_each, seconds_for_all
from cache.shipped.lexicon import ShippedLexicon
from chem.core.formula import as_laid, from_tiles
from chem.core.structure import Structure
from chem.drawing.sketch import render_svg
from chem.text.typed import read_text
from chem.verdicts.judgement import judge
from chem.verdicts.ruleset import Mode, Ruleset
from chem.verdicts.ruling import rule
from molscrabble.messages.verdicts import Verdict

_ROUNDS = 5
_TYPED = 1500  # reading bonds is slow, so typed text is timed on a sample
_THEORY = Ruleset(Mode.THEORY)


def _parse(text: str) -> int:
    return molmass.Formula(text).atoms  # it parses only once a property is read


def _from_tiles(lexicon: ShippedLexicon, ruleset: Ruleset, tiles: Tiles) -> bool:
    return rule(from_tiles(tiles), ruleset, lexicon).valid


def _from_text(lexicon: ShippedLexicon, ruleset: Ruleset, text: str) -> bool:
    return rule(read_text(text, lexicon).formula, ruleset, lexicon).valid


def _answer(lexicon: ShippedLexicon, ruleset: Ruleset, tiles: Tiles) -> bytes:
    return to_json(Verdict.of(judge(from_tiles(tiles), ruleset, lexicon)))


def _answer_and_draw(lexicon: ShippedLexicon, tiles: Tiles) -> tuple[bytes, str]:
    verdict = judge(from_tiles(tiles), _THEORY, lexicon)
    assert verdict.structure
    return to_json(Verdict.of(verdict)), render_svg(verdict.structure, verdict.display)


def _rdkit_draws(structure: Structure) -> str:
    molecule = Chem.AddHs(Chem.MolFromSmiles(structure.smiles))
    drawer = rdMolDraw2D.MolDraw2DSVG(300, 300)
    rdMolDraw2D.PrepareAndDrawMolecule(drawer, molecule)
    drawer.FinishDrawing()
    svg: str = drawer.GetDrawingText()
    return svg


def _best(*jobs: tuple[Callable[[Any], object], Sequence[Any]]) -> list[float]:
    """Returns each job's least seconds for one input, over rounds in which they take turns."""
    rounds = [[seconds_for_all(*job) / len(job[1]) for job in jobs] for _ in range(_ROUNDS)]
    return list(map(min, zip(*rounds, strict=True)))


def _validity(lexicon: ShippedLexicon, inputs: list[Tiles]) -> None:
    texts = [as_laid("".join(tiles)) for tiles in inputs]
    for mode in Mode:
        laid = partial(_from_tiles, lexicon, Ruleset(mode))
        forget()
        first = seconds_for_all(laid, inputs) / len(inputs)
        theirs, ours = _best((_parse, texts), (laid, inputs))
        report(f"tiles to validity, {mode}: each", ours * 1e6, "µs")
        report("  against molmass's parse of the same formula", theirs / ours, "×", least=2.5)
        report("  the same, when no lexicon row has been read yet", theirs / first, "×")


def _typed(lexicon: ShippedLexicon, inputs: list[Tiles]) -> None:
    """Text that repeats an element may spell bonds, which we search for and molmass doesn't."""
    formulas = list(map(from_tiles, inputs))
    texts = [formula.written for formula in formulas[:_TYPED]]
    kinds = {
        "known substances": [f.written for f in formulas if rule(f, Ruleset(), lexicon).valid],
        "molecular formulas": [formula.hill for formula in formulas],
    }
    typed = partial(_from_text, lexicon, Ruleset())
    theirs, ours = _best((_parse, texts), (typed, texts))
    report("text to validity, against molmass on the same text", theirs / ours, "×", least=1)
    for kind, some in kinds.items():
        theirs, ours = _best((_parse, some), (typed, some))
        report(f"  {kind} alone", theirs / ours, "×")


def _new_verdicts(lexicon: ShippedLexicon, inputs: list[Tiles]) -> None:
    forget()
    spent = seconds_for_all(partial(_answer, lexicon, Ruleset()), inputs)
    report("tiles to a new verdict's JSON, in Standard Mode: each", spent / len(inputs) * 1e6, "µs")


def _sketches(lexicon: ShippedLexicon, inputs: list[Tiles]) -> None:
    verdicts = ((tiles, judge(from_tiles(tiles), _THEORY, lexicon)) for tiles in inputs)
    cases = {
        verdict.formula.hill: (tiles, verdict.structure)
        for tiles, verdict in verdicts
        if verdict.structure and Chem.MolFromSmiles(verdict.structure.smiles)
    }
    laid, structures = zip(*cases.values(), strict=True)
    jobs = (
        (_rdkit_draws, structures),
        (partial(render_svg, title=""), structures),
        (partial(_answer_and_draw, lexicon), laid),
        (_rdkit_draws, [structure for structure in structures if structure.real]),
        (partial(_answer_and_draw, lexicon), [tiles for tiles, s in cases.values() if s.real]),
    )
    best = [math.inf] * len(jobs)
    for _, place in itertools.product(range(3), range(len(jobs))):
        forget()
        best[place] = min(best[place], seconds_for_all(*jobs[place]))
    theirs, drawing, whole, theirs_known, whole_known = best
    report("SMILES to SVG: each", drawing / len(cases) * 1e3, "ms")
    report("  against RDKit's own SMILES to SVG", theirs / drawing, "×")
    report("tiles to the verdict's JSON and its SVG: each", whole / len(cases) * 1e3, "ms")
    report("  against RDKit's SMILES to SVG, which is only a part of that", theirs / whole, "×")
    report("  known substances alone, which need no invention", theirs_known / whole_known, "×")


def _slowest(lexicon: ShippedLexicon) -> None:
    forget()
    spent = seconds_each(partial(_answer, lexicon, _THEORY), itertools.islice(drawn(4), 20_000))
    report(
        "20,000 random inputs in Theory Mode: 99th percentile", percentile(spent, 0.99) * 1e3, "ms"
    )
    report("  the slowest", max(spent) * 1e3, "ms")


def run() -> None:
    lexicon = ShippedLexicon()
    inputs = varied(lexicon, 9000)
    _ = lexicon.neighbours
    gc.freeze()  # the server does both before its first request
    # molmass knows no element past meitnerium.
    shared = [tiles for tiles in inputs if all(tile in molmass.ELEMENTS for tile in tiles)]
    _validity(lexicon, shared)
    _typed(lexicon, shared)
    _new_verdicts(lexicon, inputs[:3000])
    _sketches(lexicon, inputs[:3000])
    _slowest(lexicon)
