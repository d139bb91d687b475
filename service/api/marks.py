"""Marking a sheet of pupils' answers."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import replace
from typing import TypeVar

from flask import Response

from molscrabble.answers import Answers
from service.api.routing import Routes, address
from service.pool.processes import deadline
from service.problems import ProblemError
from service.schemas.marks import ProposalBody, SheetBody, SheetQuery, SheetRequest
from service.services import Services
from service.sheets.additions import additions
from service.sheets.bodies import proposal_body, sheet_body
from service.sheets.contents import Contents, Each
from service.sheets.files import MEDIA, how_read, kind_of, read_grid, write_grid
from service.sheets.grid import FileKind, Grid, SheetError, Source
from service.sheets.layouts import Instructions, Proposal
from service.sheets.marking import mark_sheet
from service.sheets.proposing import propose

routes = Routes("Marking")

_MOST_LINES = 2000  # with titles and empty lines
_SECONDS = 100  # after which the client has surely given up

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")


@contextmanager
def _refusing_faults() -> Iterator[None]:
    try:
        yield
    except SheetError as error:
        raise ProblemError(422, "unreadable_sheet", str(error), field=error.setting) from None


def _in_the_pool(services: Services) -> Each:
    is_late = deadline(_SECONDS)

    def each(job: Callable[[Answers, _Item], _Result], items: Sequence[_Item]) -> Iterator[_Result]:
        for result in services.pool.each(address(), job, items):
            if is_late():
                raise SheetError(f"The sheet took over {_SECONDS} seconds. Mark it in parts.")
            yield result

    return each


def _turn(services: Services, kind: FileKind) -> AbstractContextManager[None]:
    return nullcontext() if kind == "csv" else services.workbooks.turn(address())


def _read(services: Services, body: SheetRequest, each: Each) -> tuple[Source, Grid, Proposal]:
    source = Source((body.text or "").encode(), "utf-8")
    if body.file is not None:
        source = Source(body.file, body.encoding, body.tab)
    with _turn(services, kind_of(source.data)):
        grid = read_grid(source, _MOST_LINES)
    instructions = Instructions(
        body.name_column, body.formula_column, body.header_row, body.answers, body.subject
    )
    return source, grid, propose(grid, instructions, Contents(each))


@routes("POST", "/v1/marks/layout")
def propose_layout(services: Services, body: SheetRequest) -> ProposalBody:
    """Say which columns of a sheet would be marked, for a person to confirm. Nothing is stored."""
    with _refusing_faults():
        _, grid, proposal = _read(services, body, _in_the_pool(services))
    return proposal_body(proposal, grid)


@routes("POST", "/v1/marks", media=tuple(MEDIA.values()))
def mark_answers(services: Services, body: SheetRequest, query: SheetQuery) -> SheetBody | Response:
    """Say for each answer whether it is right, and why not. Nothing is stored.

    Headings decide which columns are marked. Without them the columns' contents do, unless more
    than two columns fit: then the request must name them.
    """
    each = _in_the_pool(services)
    with _refusing_faults():
        source, grid, proposal = _read(services, body, each)
        if proposal.doubt:
            advice = "The fields name_column and formula_column choose the columns."
            raise SheetError(" ".join([proposal.doubt, *how_read(grid), advice]))
        marks = mark_sheet(grid, proposal.layout, each, limited=True)
        if query.format == "json":
            return sheet_body(proposal, grid, marks)
        grid = replace(grid, kind="csv") if query.format == "csv" else grid
        with _turn(services, grid.kind):
            file = write_grid(source, grid, additions(grid, proposal.layout, marks))
    disposition = {"Content-Disposition": f'attachment; filename="marked.{grid.kind}"'}
    return Response(file, mimetype=MEDIA[grid.kind], headers=disposition)
