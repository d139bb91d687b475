"""Reads a column's heading: what the column holds, or the question that it asks."""

import re
from enum import Enum, auto

from molscrabble.marking import Subject
from service.schemas.marks import AnswerKind
from service.sheets.layouts import Prompt

TOTAL = "total right"  # the heading of the first column that marking adds to a form


class Role(Enum):
    NAME = auto()  # "Name" alone, which may be the pupil's
    SUBSTANCE = auto()
    FORMULA = auto()
    QUESTION = auto()
    ANSWER = auto()
    PUPIL = auto()
    KEY = auto()  # the teacher's answers, or earlier marks
    UNJUDGED = auto()  # a sort of formula that the marker doesn't judge
    ASIDE = auto()  # a mass, a date or the like


PAIRED = (Role.SUBSTANCE, Role.NAME, Role.QUESTION, Role.FORMULA, Role.ANSWER)


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UNJUDGED = _words("empirical displayed skeletal general")
_KEY = _words("correct expected key right model solution scheme teacher mark why lösung")
_ASIDE = _words(
    "mass weight score points feedback comment total number no id timestamp date time charge"
)
_COMMANDS = _words("write give type enter")
_ANSWER = _words("answer response attempt written wrote antwort réponse respuesta")
_FORMULA = _words("formula formulae formel formeln summenformel formule fórmula symbol")
_QUESTION = _words("question asked prompt task frage aufgabe pregunta")
_PUPIL = _words(
    "pupil student learner candidate child first last full your surname forename email respondent "
    "schüler élève alumno"
)
_SUBSTANCE = _words(
    "substance compound salt ion cation anion element acid base chemical molecule species "
    "metal alkane alkene alcohol ester "
    "hydrocarbon iupac systematic stoff verbindung composé compuesto sustancia"
)
_NAME = _words("name nom nombre")
_FILLERS = _words("the this these each following its of a an s or and")
_ROLES = (
    (_UNJUDGED, Role.UNJUDGED),
    (_ASIDE, Role.ASIDE),
    (_KEY, Role.KEY),
    (_ANSWER, Role.ANSWER),
    (_FORMULA, Role.FORMULA),
    (_QUESTION, Role.QUESTION),
    (_SUBSTANCE, Role.SUBSTANCE),
    (_PUPIL, Role.PUPIL),
    (_NAME, Role.NAME),
)
_VOCABULARY = _FILLERS.union(*(words for words, _ in _ROLES))
_LONGEST = 300  # characters

_NUMBER = re.compile(
    r"^(?:question:|q(?:uestion)?\.? ?[0-9]+[a-z]?[.):]?|[0-9]+[a-z]?[.):]) *(?:[-–] )?", re.I
)
_REMARK = re.compile(
    r"(?: [(\[](?:[0-9]+ (?:marks?|points?|pts?)|e\.g\.[^\])]*|(?:remember|use|no) [^()]*)[)\]]"
    r"|\. [A-Z][a-z]+ [^\[]*|[ *.:_…])+$"
)
_ABOUT_AN_ANSWER = re.compile(r"^(?:points|feedback|mark|why) ?[-:] |\[(?:score|feedback)]$", re.I)
_LEAD = (
    r"(?:please )?(?:what(?: is|['’]?s)|write(?: down| out)?|give|state|type|enter|deduce"
    r"|work out|find|predict|suggest)? ?(?:the |an? )?"
)
_NOUN = r"(?:substance|compound|salt|ion|element|molecule|acid)s?"
_OF = rf"(?: (?:of|for))?(?: (?:this|these|each|the following)(?: {_NOUN})?)?"
_FORMULA_WORD = (
    r"(?:(?:chemical|molecular|correct|structural|condensed) )*(?:formula[es]?|symbols?)"
)
_NAME_WORD = r"(?:(?:chemical|iupac|systematic|correct|common) )*names?"
_GIVEN = r"(?:[:?.]? \[(?P<listed>.+)]|(?:[:?]| [-–])? (?:the |an? )?(?P<given>[^?]+)\??.*)"
_WHICH = rf"(?:what is the|which|name the) {_NOUN}"
# Each pattern, and what it asks for.
_ASKINGS = (
    (re.compile(rf"the {_FORMULA_WORD}{_OF} (?P<given>.+) is", re.I), AnswerKind.FORMULAS),
    (re.compile(rf"(?P<given>.+) has the {_FORMULA_WORD}", re.I), AnswerKind.FORMULAS),
    (
        re.compile(rf"{_WHICH}(?: (?:with|has) the {_FORMULA_WORD})? (?P<given>\S+?)\??", re.I),
        AnswerKind.NAMES,
    ),
    (re.compile(f"{_LEAD}{_FORMULA_WORD}{_OF}{_GIVEN}", re.I), AnswerKind.FORMULAS),
    (re.compile(f"{_LEAD}{_NAME_WORD}{_OF}{_GIVEN}", re.I), AnswerKind.NAMES),
    (re.compile(r"what is (?P<given>.+) called\??", re.I), AnswerKind.NAMES),
    (
        re.compile(rf"{_LEAD}(?P<given>.+?)(?:['’]s|:| [-–])? \(?{_FORMULA_WORD}\)?\??", re.I),
        AnswerKind.FORMULAS,
    ),
)
_UNJUDGED_FORMULA = re.compile(rf"(?i)\b(?:{'|'.join(_UNJUDGED)})\b")
_STRUCTURAL = re.compile(r"(?i)\b(?:structural|condensed)\b")
_LABEL = re.compile(
    r"(?i)# .*|(?:pupil|student|name|class|date):.*"
    r"|(?:class )?(?:totals?|score|average|mean|(?:answer )?key|(?:correct|right) answers?):?"
)
_IONS = re.compile(r"(?i)\b(?:cat|an)?ion(?:s|en)?\b")
_NOT_ONLY_IONS = re.compile(r"(?i)\b(?:atom|element|compound|molecule|substance|salt)")


def _words_in(heading: str) -> list[str]:
    """Returns a heading's words in lower case and the singular. PupilName has two."""
    spaced = re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z]{2})|[(\[].*?[)\]]", " ", heading[:_LONGEST])
    words = re.findall(r"[^\W\d_]+", spaced.casefold())
    return [word if word in _VOCABULARY else word.removesuffix("s") for word in words]


def role_of(heading: str) -> Role | None:
    """Returns what a heading says that its column holds, or None.

    >>> [role_of(t).name for t in ("Salts", "Pupil's formula", "Correct formula", "PupilName")]
    ['SUBSTANCE', 'ANSWER', 'KEY', 'PUPIL']
    """
    ordered = _words_in(heading)
    words = set(ordered)
    role = next((role for vocabulary, role in _ROLES if words & vocabulary), None)
    if role in (Role.UNJUDGED, Role.ASIDE):
        return Role.UNJUDGED if _UNJUDGED_FORMULA.search(heading) else Role.ASIDE
    if role is Role.FORMULA and ordered[-1] in ("of", "for"):  # the rest is in each row
        return Role.QUESTION
    is_theirs = words & _FORMULA or heading.endswith(("'s", "’s"))
    is_told = words & _COMMANDS and words & (_FORMULA | _NAME)
    is_pupils = words & _PUPIL and is_theirs and role is not Role.KEY
    return Role.ANSWER if is_told or is_pupils else role


def is_heading(text: str) -> bool:
    """Returns whether all its words are usual in headings: "Name of salt", not "rock salt"."""
    return role_of(text) is not None and _VOCABULARY.issuperset(_words_in(text))


def is_label(text: str) -> bool:
    """Returns whether a cell marks its row as a total, a key or a note."""
    return bool(_LABEL.fullmatch(text))


def is_added(heading: str) -> bool:
    """Returns whether an earlier marking added this column to a form."""
    return heading == TOTAL or heading.startswith(("mark: ", "why: "))


def question_in(heading: str) -> Prompt | None:
    """Returns the question that a heading or a cell asks in words, or None.

    >>> question_in("3. What is the formula of iron(III) oxide? (1 mark)").given
    'iron(III) oxide'
    """
    text = _REMARK.sub("", _NUMBER.sub("", " ".join(heading[:_LONGEST].split())))
    if _ABOUT_AN_ANSWER.search(text) or _UNJUDGED_FORMULA.search(heading):
        return None
    for pattern, answers in _ASKINGS:
        if found := pattern.fullmatch(text):
            given = (found.groupdict().get("listed") or found["given"]).strip(" \"“”'‘’")
            is_general = is_heading(given) and not (given.lower() == "salt" and "?" in text)
            if is_general or given.lower().startswith(("mass", "weight", "unit")):
                return None
            around = heading.replace(given, "")
            if re.search("(?i)hydrated|anhydrous", around):  # it changes what the name means
                return None
            return Prompt(given, answers, subject_in(around) or Subject.SUBSTANCES)
    return None


def is_question(heading: str) -> bool:
    """Returns whether a form's heading asks a pupil anything but who they are."""
    words = _words_in(heading)
    is_command = words[2:] and words[0] in _COMMANDS | _NAME and words[1] != "of"
    asks = "?" in heading or _NUMBER.match(heading) or is_command or "formula" in words
    is_about = role_of(heading) is Role.PUPIL or _ABOUT_AN_ANSWER.search(heading)
    return bool(asks) and not is_about


def subject_in(text: str) -> Subject | None:
    """Returns the subject that a heading or a title names, such as ions, or None."""
    if _IONS.search(text) and not _NOT_ONLY_IONS.search(text):
        return Subject.IONS
    if _STRUCTURAL.search(text):
        return Subject.STRUCTURES
    return Subject.SYMBOLS if re.search(r"(?i)(?<!state )\bsymbol", text) else None
