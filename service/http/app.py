"""The app factory: routes, their errors, and the caching of stateless answers."""

import mimetypes
from collections.abc import Callable

from flask import Flask, Response, request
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
from service.api.routing import (
    Route,
    conditional,
    json_response,
    raw_body,
    read_body,
    read_query,
    refusal_response,
)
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


class _Proxies(ProxyFix):
    def _get_real_value(self, trusted: int, value: str | None) -> str | None:
        """Returns the outermost trusted proxy's value. Most replace a scheme or host, not add."""
        return super()._get_real_value(min(trusted, (value or "").count(",") + 1), value)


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
            return conditional(response)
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


def create_app(services: Services) -> Flask:
    for suffix, media_type in _FILE_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes = app.url_map.redirect_defaults = False
    app.url_map.converters["path"] = _AnyText
    for route in ROUTES:
        app.add_url_rule(
            route.path, route.handler.__name__, _view(route, services), methods=[route.method]
        )
    app.register_blueprint(pages.pages_for(ROUTES))
    app.register_error_handler(Exception, lambda error: refusal_response(_as_problem(error)))
    layers = Middleware(app.wsgi_app, services)
    hops = services.settings.proxies
    app.wsgi_app = _Proxies(layers, hops, hops, hops, 0, hops) if hops else layers  # type: ignore[method-assign]
    return app
