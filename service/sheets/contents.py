"""What a sheet's cells hold: a substance's name, a formula, or neither."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple, Protocol, TypeVar

from cache.local.layered import LayeredLexicon
from chem.core.formula import Formula
from chem.core.grammar import FormulaError
from chem.core.substance import known_isomers
from chem.spelling.matching import spelled
from chem.text.typed import read_text
from molscrabble.answers import Answers
from molscrabble.lookup.hits import similar_names
from molscrabble.lookup.meaning import meaning_of
from molscrabble.marking import only_means_ion
from molscrabble.marking.compounds import reads_as_compound
from service.sheets.headings import question_in

_LONGEST = 80  # characters; a longer cell is taken for a remark

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


class Each(Protocol):
    """Runs a job on each item: in the pool for a server, and directly for a command."""

    def __call__(
        self, job: Callable[[Answers, _Item], _Result], items: Sequence[_Item], /
    ) -> Iterable[_Result]: ...


def directly(answers: Answers) -> Each:
    return lambda job, items: (job(answers, item) for item in items)


class Content(NamedTuple):
    named: frozenset[str] = frozenset()  # the elements of the substance that it names
    written: frozenset[str] = frozenset()  # the elements of the formula that it is
    is_like_name: bool = False  # if only in part, as "sodium oxyde" is
    is_compound: bool = False  # a formula that can't be a grade, a class or initials
    is_faultless: bool = False  # it could be set as a question
    is_ion: bool = False  # a name that only an ion has


def _elements(formula: Formula) -> frozenset[str]:
    return frozenset(symbol for symbol, _ in formula.composition)


def _as_formula(text: str, lexicon: LayeredLexicon) -> tuple[Content, bool]:
    """Returns the text read as a formula, and whether its capitals were right as typed."""
    with suppress(FormulaError):
        formula, _, recased, doubtful, *_ = read_text(text, lexicon)
        if not doubtful or re.fullmatch("(?:[A-Z][a-z]?){2,}", text):
            is_known = not recased and spelled(formula, known_isomers(formula, lexicon))
            return Content(
                written=_elements(formula),
                is_compound=not doubtful and reads_as_compound(text, formula, lexicon),
                is_faultless=bool(is_known),
            ), not recased
    return Content(), False


def content_of(answers: Answers, text: str) -> Content:
    """Returns what one cell holds."""
    lexicon = answers.lexicon()
    text = asked.given if (asked := question_in(text)) else text
    as_formula, is_sure = _as_formula(text, lexicon)
    if is_sure or len(text) < 3:
        return as_formula
    meaning = meaning_of(text, lexicon)
    if meant := meaning.exact or next(iter(meaning.choices), None):
        if as_formula.written and re.fullmatch(r"\w*[0-9]\w*", text):  # h2o is among the synonyms
            return as_formula
        return Content(
            named=_elements(meant.formula),
            is_like_name=True,
            is_faultless=bool(meaning.exact),
            is_ion=only_means_ion(text, lexicon),
        )
    words = re.findall("[A-Za-z]{4,}", text)
    is_like_name = len(words) in (2, 3) and any(meaning_of(word, lexicon).exact for word in words)
    return as_formula._replace(is_like_name=is_like_name)


def _is_misspelt(answers: Answers, text: str) -> bool:
    return bool(similar_names(text[:_LONGEST], answers.lexicon()))


class Contents:
    """What each cell's text holds. Each different text is examined once."""

    def __init__(self, each: Each) -> None:
        self._each = each
        self._known: dict[str, Content] = {}

    def examine(self, texts: Iterable[str]) -> None:
        """Examines many texts in one call, since each call waits for a turn in the pool."""
        new = [text for text in dict.fromkeys(texts) if text not in self._known]
        worth = [text for text in new if len(text) <= _LONGEST and re.search("[A-Za-z]", text)]
        self._known |= dict.fromkeys(new, Content())
        self._known |= zip(worth, self._each(content_of, worth), strict=True)

    def in_columns(self, texts: Mapping[int, Sequence[str]]) -> dict[int, list[Content]]:
        """Returns what each column's cells hold."""
        self.examine(text for cells in texts.values() for text in cells)
        return {column: [self[text] for text in cells] for column, cells in texts.items()}

    def may_be_name(self, text: str) -> bool:
        """Returns whether the text is a substance's name, even a misspelt one."""
        return self[text].is_like_name or any(self._each(_is_misspelt, [text]))

    def __getitem__(self, text: str) -> Content:
        if text not in self._known:
            self.examine([text])
        return self._known[text]
