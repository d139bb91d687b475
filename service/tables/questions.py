"""What a table is shown of a Teach & Challenge question."""

from functools import lru_cache

from chem.core.structure import Structure
from chem.core.substance import Kind
from chem.drawing.sketch import render_svg
from game.events import Question
from service.schemas.games import QuestionBody


@lru_cache(maxsize=256)
def _choice_sketch(smiles: str) -> str:
    """Draws a choice without its caption, which would tell the right one from the others."""
    return render_svg(Structure(Kind.MOLECULAR, smiles, real=True), "A sketch to choose")


def question_body(question: Question, settled: bool) -> QuestionBody:
    """Returns a question for a view. A settled one has only the right sketch, to save space."""
    drawn = question.structures
    return {
        "text": question.text,
        "choices": list(question.choices),
        "sketches": [] if settled else list(map(_choice_sketch, drawn)),
        "right_sketch": _choice_sketch(drawn[question.right]) if settled and drawn else None,
        "right": question.right if settled else None,
        "explanation": question.explanation if settled else None,
    }
