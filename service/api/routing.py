"""Declares a route once, for Flask and for the OpenAPI document, and reads its requests."""

import codecs
import itertools
import json
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar, get_args, get_type_hints

from flask import Request, Response, request
from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from molscrabble.errors import invalid
from service.problems import MEDIA_TYPE, ProblemError, bad_field
from service.services import Services

JSON = "application/json"
MAX_BODY, MAX_FIELDS = 1 << 20, 200

Handler = Callable[..., Any]
_H = TypeVar("_H", bound=Handler)
_MAX_OBJECTS = 50_000  # more than the longest record has
_M = TypeVar("_M", bound=BaseModel)


@dataclass(frozen=True)
class Route:
    """One route of the API.

    Its handler takes the services, the path's parts, and `body` or `query` if it has a model, and
    returns a Response or a value to send as JSON. The handler's docstring goes into the document.
    """

    method: str
    path: str
    handler: Handler
    tag: str
    body: type[BaseModel] | None = None
    query: type[BaseModel] | None = None
    returns: Any = None  # the type of the JSON answer
    media: tuple[str, ...] = ()  # other media types that it may answer in
    status: int = 200
    headers: Mapping[str, str] = field(default_factory=dict)  # request headers, described
    token: bool = False  # whether it reads a bearer token
    stateless: bool = False  # a GET whose answer depends only on the request and the lexicon


class Routes(list[Route]):
    """The routes under one heading of the document. Decorating a handler with it adds a route."""

    def __init__(self, tag: str) -> None:
        super().__init__()
        self.tag = tag

    def __call__(self, method: str, path: str, **details: Any) -> Callable[[_H], _H]:
        def declare(handler: _H) -> _H:
            types = get_type_hints(handler)
            answer = types["return"]
            kinds = get_args(answer) or (answer,)
            returns = next((kind for kind in kinds if kind is not Response), None)
            models: dict[str, Any] = {name: types.get(name) for name in ("body", "query")}
            models.update({"returns": returns} | details)
            self.append(Route(method, path, handler, self.tag, **models))
            return handler

        return declare


def json_response(value: object, status: int = 200) -> Response:
    return Response(to_json(value), status, content_type=JSON)


def refusal_response(problem: ProblemError) -> Response:
    return Response(to_json(problem.body), problem.status, problem.headers, MEDIA_TYPE)


def conditional(response: Response) -> Response:
    """Returns a response that caches may keep, or its 304. Raises a 412 if a precondition fails.

    It is always whole, whatever `Range` asks: nothing here is large enough to need parts.
    """
    # Checked each time, since a house ruling or a new release must take effect at once.
    response.headers["Cache-Control"] = "public, no-cache"
    if "ETag" not in response.headers:
        response.add_etag()
    asked = request.environ
    if "HTTP_IF_MATCH" in asked:
        header, holds = "If-Match", request.if_match.contains(response.get_etag()[0] or "")
        # Werkzeug would refuse `*`, and answer a failure with the whole body.
        asked = asked | {"HTTP_IF_MATCH": ""}
    else:
        since, changed = request.if_unmodified_since, response.last_modified
        header, holds = "If-Unmodified-Since", not (since and changed and changed > since)
    if not holds:
        response.close()
        detail = f"{header}: The answer is not the one that this names. Ask without it."
        raise ProblemError(412, "precondition_failed", detail)
    response.make_conditional(asked)
    return response


def only_looks() -> bool:
    """Tells whether the request is a HEAD, which must change nothing, even where a GET does."""
    return request.method == "HEAD"


def body_too_large() -> ProblemError:
    return ProblemError(413, "body_too_large", "The body is over the limit of 1 MB.")


def raw_body(request: Request) -> bytes:
    """Returns a request's body. Raises a 413 if it is too long, whether stated so or chunked."""
    stated = request.content_length or 0
    if stated > MAX_BODY or len(data := request.stream.read(stated or MAX_BODY + 1)) > MAX_BODY:
        raise body_too_large()
    return data


def _refuse_sprawl(data: bytes) -> None:
    """Raises a 422 for a body with too many objects or fields.

    pydantic would first hold every object in memory, and then build an error for each bad field.
    """
    objects = itertools.count(1)

    def count(pairs: list[tuple[str, object]]) -> None:
        if next(objects) > _MAX_OBJECTS:
            detail = f"The body has over {_MAX_OBJECTS:,} objects."
            raise ProblemError(422, "too_many_fields", detail)
        if len(pairs) > MAX_FIELDS:
            detail = f"The body has an object with over {MAX_FIELDS} fields."
            raise ProblemError(422, "too_many_fields", detail)

    if data.count(b":") > MAX_FIELDS or data.count(b"{") > _MAX_OBJECTS:
        with suppress(ValueError, RecursionError):  # validation says what is wrong with it
            json.loads(data, object_pairs_hook=count)


def read_body(data: bytes, model: type[_M]) -> _M:
    _refuse_sprawl(data)
    try:
        return model.model_validate_json(data.removeprefix(codecs.BOM_UTF8))
    except ValidationError as error:
        raise invalid(error) from None


def read_query(request: Request, model: type[_M]) -> _M:
    """Returns the validated query. An empty value is absent, and a list may be joined by commas."""
    given: dict[str, object] = {}
    for name, values in request.args.lists():
        if name in ("variants", "allowed", "banned"):
            given[name] = [
                item.strip() for value in values for item in value.split(",") if item.strip()
            ]
        elif len(set(values)) > 1:
            raise bad_field(name[:40], "invalid_value", "Give it only once.")
        elif values[0]:
            given[name] = values[0]
    try:
        return model.model_validate(given, strict=False)
    except ValidationError as error:
        raise invalid(error) from None


def site(services: Services) -> str:
    """Returns the start of links to this service, with no slash at the end."""
    if services.settings.public_url:
        return services.settings.public_url
    if request.host:
        return request.url_root.rstrip("/")
    # Werkzeug drops a name such as `lab_pc`, which school networks do have.
    return f"{request.scheme}://{request.headers.get('Host', '')}{request.script_root}"


def address() -> str:
    """Returns the client's IP address."""
    return request.remote_addr or ""


def bearer_token() -> str:
    scheme, _, token = request.headers.get("Authorization", "").strip().partition(" ")
    if scheme.lower() != "bearer" or not token.strip():
        detail = "Send a token in the header 'Authorization: Bearer TOKEN'."
        raise ProblemError(401, "missing_token", detail, headers={"WWW-Authenticate": "Bearer"})
    return token.strip()
