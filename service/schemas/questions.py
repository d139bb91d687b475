"""A Teach & Challenge question, as a view gives it."""

from molscrabble.messages.common import Body


class QuestionBody(Body):
    text: str
    """The question in English."""
    choices: list[str]
    """The answers to choose from."""
    sketches: list[str]
    """While a question on sketches is open, an SVG document for each choice. Otherwise empty."""
    right_sketch: str | None
    """Once a question on sketches is answered, the right one as an SVG document. Otherwise null."""
    right: int | None
    """The index of the right choice. Null until the question is answered."""
    explanation: str | None
    """The right answer, and why. Null until the question is answered."""
