"""One substance as one line of text: the format of the shipped lexicon and of the local cache."""

from chem.core.substance import Evidence, Kind, Substance

COLUMNS = (
    *("hill", "charge", "evidence", "formula", "name", "kind", "smiles", "cid", "cas", "sources"),
    *("flags", "spellings", "condensed", "synonyms", "note"),
)
_FLAGS = ("organic", "biological", "common", "unit_only")


def _cell(text: str) -> str:
    return " ".join(text.split())


def _join(items: tuple[str, ...]) -> str:
    return ";".join(_cell(item.replace(";", ",")) for item in items)


def _split(cell: str) -> tuple[str, ...]:
    return tuple(cell.split(";")) if cell else ()


def write_row(substance: Substance) -> str:
    cells = (
        substance.hill,
        str(substance.charge),
        substance.evidence,
        substance.formula,
        _cell(substance.name),
        substance.kind,
        substance.smiles,
        str(substance.cid or ""),
        _join(substance.cas),
        _join(substance.sources),
        _join(tuple(flag for flag in _FLAGS if getattr(substance, flag))),
        _join(substance.spellings),
        _join(substance.condensed),
        _join(substance.synonyms),
        _cell(substance.note),
    )
    return "\t".join(cells).rstrip("\t")


def read_row(line: str) -> Substance:
    cell = dict.fromkeys(COLUMNS, "") | dict(zip(COLUMNS, line.split("\t"), strict=False))
    flags = _split(cell["flags"])
    return Substance(
        hill=cell["hill"],
        charge=int(cell["charge"]),
        evidence=Evidence(cell["evidence"]),
        formula=cell["formula"],
        name=cell["name"],
        kind=Kind(cell["kind"]),
        smiles=cell["smiles"],
        cid=int(cell["cid"]) if cell["cid"] else None,
        cas=_split(cell["cas"]),
        sources=_split(cell["sources"]),
        organic="organic" in flags,
        biological="biological" in flags,
        common="common" in flags,
        unit_only="unit_only" in flags,
        spellings=_split(cell["spellings"]),
        condensed=_split(cell["condensed"]),
        synonyms=_split(cell["synonyms"]),
        note=cell["note"],
    )
