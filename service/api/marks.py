"""Marking a sheet of pupils' formulas."""

from flask import Response

from service.api.requester import address
from service.api.routing import Routes
from service.pool.jobs import sheet_job
from service.problems import ProblemError
from service.schemas.marks import SheetBody, SheetQuery, SheetRequest
from service.services import Services
from service.sheets.lists import ListError

routes = Routes("Marking")


@routes(
    "POST", "/v1/marks", body=SheetRequest, query=SheetQuery, returns=SheetBody, media=("text/csv",)
)
def mark_answers(services: Services, body: SheetRequest, query: SheetQuery) -> SheetBody | Response:
    """Say for each row whether its formula fits its name, and why not. Nothing is stored."""
    data = body.file or (body.text or "").encode("utf-8-sig")
    headings = body.name_column, body.formula_column
    try:
        sheet = services.pool.run(address(), sheet_job, data, *headings)
    except ListError as error:
        raise ProblemError(422, "unreadable_sheet", str(error)) from None
    if query.format == "csv":
        disposition = {"Content-Disposition": 'attachment; filename="marked.csv"'}
        return Response(sheet.as_csv(), mimetype="text/csv", headers=disposition)
    return {
        "rows": [
            {
                "cells": cells,
                "mark": {"outcome": mark.outcome, "right_form": mark.right_form, "why": mark.why}
                if mark
                else None,
            }
            for cells, mark in sheet.rows
        ],
        "name_column": sheet.name_column,
        "formula_column": sheet.formula_column,
    }
