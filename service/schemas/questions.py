"""A Teach & Challenge question, as a view gives it."""

from molscrabble.schemas.common import Body


class QuestionBody(Body):
    text: str
    """The question in English."""
    choices: list[str]
    """The answers to choose from."""
    sketches: list[str]
    """While a question on sketches is open, an SVG document for each choice. Otherwise empty."""
    right: int | None
    """The index of the right choice. Null until the question is answered."""
    explanation: str | None
    """Why that choice is right. Null until the question is answered."""
