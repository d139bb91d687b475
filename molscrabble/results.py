"""The Python API's results: the JSON answers, with their fields as attributes."""

import json
from collections.abc import Mapping
from html import escape
from typing import Any, cast

from pydantic import ValidationError
from pydantic_core import to_json
from rdkit import Chem

from chem.core.structure import read_molecule
from molscrabble.bodies.structures import structure_from
from molscrabble.bodies.verdicts import name_of, sketch_of
from molscrabble.errors import invalid
from molscrabble.schemas.structures import Style, StyleQuery
from molscrabble.schemas.verdicts import VerdictBody

# The steps left out would rewrite or refuse five-bond nitrogen, ClF3 and bonds to metals.
_PERCEPTION = (
    Chem.SANITIZE_SYMMRINGS
    | Chem.SANITIZE_SETAROMATICITY
    | Chem.SANITIZE_SETCONJUGATION
    | Chem.SANITIZE_SETHYBRIDIZATION
)
_FRAMES = {"known": "solid #1c6b4a", "hypothetical": "dashed #6b3fa0", "rejected": "dotted #a3261f"}


def _wrapped(name: str, value: Any) -> Any:
    if isinstance(value, list):
        return [_wrapped(name, item) for item in value]
    if isinstance(value, dict):
        return Verdict(value) if name == "verdict" else Result(value)
    return value


class Result:
    """A read-only JSON object. Each field is an attribute, at every depth."""

    __slots__ = ("_fields",)

    def __init__(self, fields: Mapping[str, Any]) -> None:
        self._fields: dict[str, Any] = json.loads(to_json(fields))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_") or name not in self._fields:
            raise AttributeError(f"This {type(self).__name__} has no field {name!r}")
        return _wrapped(name, self._fields[name])

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._fields]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._fields == other._fields

    def __hash__(self) -> int:
        return hash(self.to_json())

    def __bool__(self) -> bool:
        """False for a rejection, so that `if referee.check(…)` means what it seems to."""
        return bool(self._fields.get("valid", True))

    def __repr__(self) -> str:
        simple = (item for item in self._fields.items() if not isinstance(item[1], dict | list))
        return f"Result({', '.join(f'{name}={value!r}' for name, value in simple)})"

    def to_json(self) -> str:
        """The text that the HTTP API would send."""
        return to_json(self._fields).decode()

    def to_dict(self) -> dict[str, Any]:
        """The same as dicts and lists."""
        return cast(dict[str, Any], json.loads(self.to_json()))


class Verdict(Result):
    """The referee's answer on one formula. In Jupyter it shows as a card with its sketch."""

    __slots__ = ()

    @property
    def _body(self) -> VerdictBody:
        return cast(VerdictBody, self._fields)

    def __repr__(self) -> str:
        return f"<Verdict {self.formula}: {self.status}>"

    def to_svg(self, style: Style = "plain") -> str | None:
        """The bond sketch, or None without a structure. The style `lewis` shows lone pairs."""
        try:
            StyleQuery(style=style)
        except ValidationError as error:
            raise invalid(error) from None
        return sketch_of(self._body, lewis=style == "lewis")

    def to_rdkit(self) -> Chem.Mol | None:
        """The structure as drawn, with its atoms in the order of `structure.atoms`, or None."""
        if (drawn := self._body["structure"]) is None:
            return None
        molecule = read_molecule(structure_from(drawn).smiles)
        Chem.SanitizeMol(molecule, _PERCEPTION)
        return molecule

    def _repr_html_(self) -> str:
        frame = f"border:2px {_FRAMES[self.status]};border-radius:8px;padding:12px;max-width:32em"
        return (
            f"<div style='{frame};color:#1c2430;background:#fff'>"
            f"<small>{self.status.upper()} · {self.molar_mass:.2f} g/mol</small>"
            f"<h3 style='margin:4px 0'>{escape(f'{self.display} {name_of(self._body)}')}</h3>"
            f"<p>{escape(self.reason.message)}</p>{self.to_svg() or ''}</div>"
        )
