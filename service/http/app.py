"""The app factory: routes, their errors, and the caching of stateless answers."""

import mimetypes
from collections.abc import Callable

from flask import Flask, Response, request
from pydantic_core import to_json
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.middleware.proxy_fix import ProxyFix
from werkzeug.routing import PathConverter

from cache.local.database import CacheError
from game.placement import IllegalMoveError
from molscrabble.errors import InputError
from molscrabble.messages.plays import cell_list
from service import problems
from service.api import (
    box,
    classes,
    daily,
    games,
    homework,
    lookup,
    marks,
    notebooks,
    operations,
    pages,
    plays,
    puzzles,
    reviews,
    verdicts,
    word_lists,
)
from service.api.routing import Route, json_response, raw_body, read_body, read_query
from service.http.middleware import ROUTE_KEY, Middleware
from service.problems import ProblemError
from service.services import Services

_AREAS = (
    *(verdicts, lookup, plays, word_lists, games, reviews, puzzles, daily),
    *(classes, homework, marks, notebooks, box, operations),
)
ROUTES = tuple(route for area in _AREAS for route in area.routes)

# Windows' registry may call a script plain text, and a browser then refuses to run it.
_FILE_TYPES = {
    ".css": "text/css",
    ".html": "text/html",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


class _AnyText(PathConverter):
    part_isolating = False
    regex = r"[^/][\s\S]*?"  # pasted text may hold a line break


def _view(route: Route, services: Services) -> Callable[..., Response]:
    def view(**arguments: object) -> Response:
        request.environ[ROUTE_KEY] = route.path
        if route.query:
            arguments["query"] = read_query(request, route.query)
        elif request.query_string and route.path.startswith("/v1"):
            raise ProblemError(422, "unknown_field", "This route takes no query parameters.")
        if route.body:
            arguments["body"] = read_body(raw_body(request), route.body)
        answer = route.handler(services, **arguments)
        response = answer if isinstance(answer, Response) else json_response(answer, route.status)
        if route.stateless and "Cache-Control" not in response.headers:
            # Checked each time, since a house ruling must take effect at once.
            response.headers["Cache-Control"] = "public, no-cache"
            response.add_etag()
            response.make_conditional(request)
        response.headers.setdefault("Cache-Control", "no-store")
        return response

    return view


def _as_problem(error: Exception) -> ProblemError:
    match error:
        case ProblemError():
            return error
        case InputError():
            return problems.from_input(error)
        case IllegalMoveError():
            return ProblemError(422, error.code, error.message, cells=cell_list(error.cells))
        case CacheError():
            return ProblemError(503, "cache_unavailable", str(error))
        case NotFound():
            return ProblemError(404, "not_found", "There is no such route. /docs lists them all.")
        case MethodNotAllowed():
            allowed = ", ".join(sorted(error.valid_methods or ()))
            detail = f"This route takes only {allowed}."
            return ProblemError(405, "method_not_allowed", detail, headers={"Allow": allowed})
        case HTTPException():
            return ProblemError(error.code or 400, "bad_request", error.description or error.name)
    return problems.internal_error(error)


def problem_response(error: Exception) -> Response:
    problem = _as_problem(error)
    return Response(to_json(problem.body), problem.status, problem.headers, problems.MEDIA_TYPE)


def create_app(services: Services) -> Flask:
    for suffix, media_type in _FILE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    app.url_map.converters["path"] = _AnyText
    for route in ROUTES:
        app.add_url_rule(
            route.path, route.handler.__name__, _view(route, services), methods=[route.method]
        )
    app.register_blueprint(pages.pages_for(ROUTES))
    app.register_error_handler(Exception, problem_response)
    layers = Middleware(app.wsgi_app, services)
    hops = services.settings.proxies
    app.wsgi_app = ProxyFix(layers, hops, hops, hops, 0, hops) if hops else layers  # type: ignore[method-assign]
    return app
