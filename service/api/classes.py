"""Classes: one code, many tables, one teacher."""

from dataclasses import replace

from flask import Response, request

from game.state import GameKind, Sitter
from molscrabble.errors import InputError
from molscrabble.own_lists import NOT_LISTABLE, is_listable, refuse_typo
from service.api.routing import Routes, address, bearer_token, site
from service.classes import actions, claims
from service.classes.overview import class_view
from service.classes.report import report
from service.classes.spreadsheets import as_csv
from service.problems import bad_field
from service.schemas.classes import (
    ActionRequest,
    CancelClaimRequest,
    ClaimRequest,
    ClaimTicket,
    ClassAdmission,
    ClassFindRequest,
    ClassJoinRequest,
    ClassRequest,
    ClassView,
    FoundClass,
    ReportBody,
    ReportQuery,
)
from service.schemas.games import Admission, SeatLink
from service.services import Services
from service.storage.classes import AnyClass, SchoolClass, kind_of
from service.storage.games import digest, keyed
from service.tables.hosting import is_id, new_seed, tidy_code
from service.tables.views import invitation, qr_link

routes = Routes("Classes")


def own_class(services: Services, class_id: str) -> AnyClass:
    return services.classes.for_teacher(class_id, bearer_token())


def by_code(services: Services, code: str) -> AnyClass:
    services.hosting.guesses.check(address())
    if (school_class := services.classes.store.by_code(tidy_code(code))) is None:
        raise services.hosting.wrong_code(address(), "class")
    return school_class


def admission(services: Services, school_class: AnyClass, token: str) -> Admission:
    link = invitation(site(services), school_class.code)
    return {"id": school_class.id, "token": token, "code": school_class.code, "invitation": link}


@routes("POST", "/v1/classes", status=201)
def create_class(services: Services, body: ClassRequest) -> Admission:
    """Set up a class. The token is the teacher's, and also the host's at each of its tables."""
    services.answers.check_own_lists(body)
    seats = (Sitter(),) * body.seats
    setup = body.setup(GameKind.ONLINE, seats, services.answers.tile_sets, new_seed())
    school_class, token = services.classes.create(
        body.title, replace(setup, preview=body.preview), body.tables, body.same_racks, address()
    )
    return admission(services, school_class, token)


@routes("POST", "/v1/classes/find")
def find_class(services: Services, body: ClassFindRequest) -> FoundClass:
    """The class that a code names, and any seats that this device has in it. Nothing changes."""
    school_class, store = by_code(services, body.code), services.classes.store
    # Claims first, so that one which is granted meanwhile is not missing from both lists.
    waiting = {claim.digest: claim for claim in store.claims(school_class.id)}
    asked = ((waiting.get(digest(token)), token) for token in body.tokens)
    seats = ((store.seat_of(school_class, token), token) for token in body.tokens)
    return {
        "kind": kind_of(school_class),
        "title": school_class.title,
        "code": school_class.code,
        "status": school_class.stage,
        "seats": len(school_class.setup.sitters) if isinstance(school_class, SchoolClass) else 1,
        "held": [{"id": game_id, "token": token} for game_id, token in seats if game_id],
        "claims": [
            {"token": token, "number": claim.number, "name": claim.name}
            for claim, token in asked
            if claim
        ],
    }


_JOIN_KEY = {
    "Idempotency-Key": "A retry with the same key and names gets the same seats and tokens."
}


@routes("POST", "/v1/classes/join", headers=_JOIN_KEY)
def join_class(services: Services, body: ClassJoinRequest) -> ClassAdmission:
    """Seat a pupil, and get their table's id and token. A latecomer joins a game under way.

    With homework's code, the id is the `homework_id`.
    """
    school_class, key = by_code(services, body.code), request.headers.get("Idempotency-Key")
    names = [body.name, *body.companions]
    game_id, (token, *others) = services.classes.admit(school_class, names, key, body.namesakes)
    return {"id": game_id, "token": token, "code": None, "invitation": None, "companions": others}


@routes("POST", "/v1/classes/claims", headers=_JOIN_KEY)
def claim_seat(services: Services, body: ClaimRequest) -> ClaimTicket:
    """From a new device, ask the teacher for a pupil's seat."""
    school_class, key = by_code(services, body.code), request.headers.get("Idempotency-Key")
    token, number = services.classes.claim(school_class, body.name, key)
    return {"token": token, "number": number}


@routes("POST", "/v1/classes/claims/cancel", status=204)
def cancel_claim(services: Services, body: CancelClaimRequest) -> Response:
    """Take a claim off the teacher's list, if it is still there."""
    school_class, own = by_code(services, body.code), digest(body.token)
    services.classes.change(school_class.id, lambda change: claims.cancel(change, own))
    return Response(status=204)


@routes("GET", "/v1/classes/<class_id>", token=True)
def view_class(services: Services, class_id: str) -> ClassView:
    """Every table's board, scores and turn, and never a rack."""
    store = services.classes.store
    version = store.versions([class_id]).get(class_id, 0) if is_id(class_id) else 0
    school_class = own_class(services, class_id)  # after the version, so that the view is no older
    days = services.settings.class_days
    return class_view(services.hosting, school_class, version, site(services), days)


def _written(services: Services, text: str) -> str:
    try:
        formula = services.answers.read(text).formula
    except InputError as error:
        error.field = "formula"
        raise
    if not is_listable(formula):
        raise bad_field("formula", "invalid_value", NOT_LISTABLE)
    return formula.written


def _formulas(services: Services, body: ActionRequest) -> set[str]:
    """Returns the formulas that an action lists or takes off. A typo can only be taken off."""
    fields = {f"formulas[{place}]": text for place, text in enumerate(body.formulas or ())}
    if body.formula is not None:
        fields["formula"] = _written(services, body.formula)
    if body.type != "unlist":
        for field, written in fields.items():
            refuse_typo(written, field, services.answers.lexicon())
    return set(fields.values())


@routes(
    "POST",
    "/v1/classes/<class_id>/actions",
    token=True,
    headers={"Idempotency-Key": "A retry with the same key is applied once."},
)
def act_on_class(services: Services, class_id: str, body: ActionRequest) -> ClassView:
    """Start, pause or end every table, reseat a pupil, or change what counts. All or nothing."""
    own_class(services, class_id)
    formulas, key = _formulas(services, body), request.headers.get("Idempotency-Key")
    asked = keyed(key, "action", f"{key} {body.model_dump_json(exclude_none=True)}")
    services.classes.change(class_id, lambda change: actions.plan(change, body, formulas), asked)
    if body.pupil is not None:  # a name has gone
        services.hosting.database.empty_log()
    return view_class(services, class_id)


@routes("GET", "/v1/classes/<class_id>/events", media=("text/event-stream",))
def follow_class(services: Services, class_id: str) -> Response:
    """Server-Sent Events: the class's version at once, and again after each change at any table.

    It needs no token. Quick changes may share one event, and the stream ends when the class is
    deleted.
    """
    school_class = services.classes.open(class_id)
    version = services.classes.store.versions([school_class.id]).get(school_class.id, 0)
    events = services.streams.listen(school_class.id, version)
    return Response(events, mimetype="text/event-stream", headers={"X-Accel-Buffering": "no"})


@routes("POST", "/v1/classes/<class_id>/link", token=True)
def link_to_class(services: Services, class_id: str) -> SeatLink:
    """A private link and a QR code that carry the teacher's token to another device."""
    school_class = own_class(services, class_id)
    return qr_link(f"{site(services)[:1000]}/#/teacher/{school_class.id}/{bearer_token()}")


@routes("GET", "/v1/classes/<class_id>/report", media=("text/csv",), token=True)
def report_on_class(services: Services, class_id: str, query: ReportQuery) -> ReportBody | Response:
    """Each pupil's plays, refusals, hints and answers, and the class's commonest mistakes.

    For homework, how each pupil fared at each puzzle, and the commonest wrong answers.
    """
    body = report(own_class(services, class_id), services.hosting)
    if query.format == "json":
        return body
    name = "class-marks.csv" if query.rows == "pupils" else "class-report.csv"
    disposition = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(as_csv(body, query.rows), mimetype="text/csv", headers=disposition)


@routes("DELETE", "/v1/classes/<class_id>", status=204, token=True)
def delete_class(services: Services, class_id: str) -> Response:
    """Remove the class, its tables and its pupils' names for good."""
    services.classes.store.remove(own_class(services, class_id).id)
    return Response(status=204)
