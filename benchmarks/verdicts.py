"""The referee against tools that do only a part of its job."""

import gc
import itertools
import math
from functools import partial

import molmass
from pydantic_core import to_json
from rdkit import Chem
from rdkit.Chem.Draw import rdMolDraw2D

from benchmarks.inputs import Tiles, drawn, varied
from benchmarks.measuring import forget, percentile, report, seconds_each, seconds_for_all
from cache.shipped import ShippedLexicon
from chem.formula import as_laid, from_tiles
from chem.ruleset import Mode, Ruleset
from chem.ruling import rule
from chem.verdict import judge
from service.schemas.verdicts import verdict_body

_ROUNDS = 5
_THEORY = Ruleset(Mode.THEORY)


def _parse(text: str) -> int:
    return molmass.Formula(text).atoms  # it parses only once a property is read


def _decide(lexicon: ShippedLexicon, ruleset: Ruleset, tiles: Tiles) -> object:
    return rule(from_tiles(tiles), ruleset, lexicon)


def _answer(lexicon: ShippedLexicon, tiles: Tiles) -> bytes:
    return to_json(verdict_body(judge(from_tiles(tiles), _THEORY, lexicon)))


def _draw(smiles: str) -> None:
    molecule = Chem.AddHs(Chem.MolFromSmiles(smiles))
    drawer = rdMolDraw2D.MolDraw2DSVG(300, 300)
    rdMolDraw2D.PrepareAndDrawMolecule(drawer, molecule)
    drawer.FinishDrawing()
    drawer.GetDrawingText()


def _validity(lexicon: ShippedLexicon, inputs: list[Tiles]) -> None:
    # molmass knows no element past meitnerium.
    inputs = [tiles for tiles in inputs if all(tile in molmass.ELEMENTS for tile in tiles)]
    texts = [as_laid("".join(tiles)) for tiles in inputs]
    for mode in Mode:
        decide = partial(_decide, lexicon, Ruleset(mode))
        forget()
        first = seconds_for_all(decide, inputs)
        rounds = [
            (seconds_for_all(_parse, texts), seconds_for_all(decide, inputs))
            for _ in range(_ROUNDS)
        ]
        theirs, ours = map(min, zip(*rounds, strict=True))
        report(f"validity, {mode}: each", ours / len(inputs) * 1e6, "µs")
        report("  against molmass's parse", theirs / ours, "×", least=5)
        report("  the same, when no lexicon row has been read yet", theirs / first, "×")


def _whole_verdicts(lexicon: ShippedLexicon, inputs: list[Tiles]) -> None:
    verdicts = ((tiles, judge(from_tiles(tiles), _THEORY, lexicon)) for tiles in inputs)
    pairs = {
        verdict.hill: (tiles, verdict.structure.smiles, verdict.status)
        for tiles, verdict in verdicts
        if verdict.structure and Chem.MolFromSmiles(verdict.structure.smiles)
    }
    spent: dict[str, tuple[float, float]] = {}
    for status in ("known", "hypothetical"):
        chosen = [pair for pair in pairs.values() if pair[2] == status]
        rounds = []
        for _ in range(_ROUNDS):
            forget()
            ours = seconds_for_all(partial(_answer, lexicon), [tiles for tiles, _, _ in chosen])
            rounds.append((seconds_for_all(_draw, [smiles for _, smiles, _ in chosen]), ours))
        spent[status] = min(theirs for theirs, _ in rounds), min(ours for _, ours in rounds)
    theirs, ours = map(math.fsum, zip(*spent.values(), strict=True))
    report("whole uncached verdict with its structure: each", ours / len(pairs) * 1e3, "ms")
    report("  against RDKit's parse and drawing", theirs / ours, "×", least=1)
    for status, (theirs, ours) in spent.items():
        report(f"  the same, {status} alone", theirs / ours, "×")


def _slowest(lexicon: ShippedLexicon) -> None:
    forget()
    spent = seconds_each(partial(_answer, lexicon), itertools.islice(drawn(4), 100_000))
    report(
        "100,000 random inputs in Theory Mode: 99th percentile", percentile(spent, 0.99) * 1e3, "ms"
    )
    report("  the slowest", max(spent) * 1e3, "ms", most=25)


def run() -> None:
    lexicon = ShippedLexicon()
    inputs = varied(lexicon, 9000)
    _ = lexicon.neighbours
    gc.freeze()  # the server does both before its first request
    _validity(lexicon, inputs)
    _whole_verdicts(lexicon, inputs)
    _slowest(lexicon)
