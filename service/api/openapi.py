"""The OpenAPI document, from the declared routes and their pydantic schemas."""

import inspect
import json
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema
from pydantic_core.core_schema import TypedDictSchema
from typing_extensions import is_typeddict

from molscrabble import __version__
from service import problems
from service.api.routing import JSON, Route

_PATH_PART = re.compile(r"<(?:\w+:)?(\w+)>")
_INTRODUCTION = (
    "The referee for Molecular Scrabble. A formula or play that it rejects is a 200 with "
    "`valid: false`. A malformed request is a 4xx problem (RFC 9457) with a stable `code`.\n\n"
)
_ETAG = {"If-None-Match": "The ETag of an earlier answer, to get a 304 if it is still current."}
_PATH_PARTS = {
    "code": "An online table's code. Case, spaces and punctuation are ignored.",
    "class_id": "The id that setting up the class gave.",
    "date": "A date, as YYYY-MM-DD.",
    "game_id": "The `id` given on setting up or joining the table.",
    "homework_id": "The `id` given on joining the homework.",
    "name": "The word list: `school` or `senior`.",
    "puzzle_id": "The `id` of a puzzle.",
    "species": "The `species` of a verdict in the game's notebook.",
    "text": "A formula as people type it, percent-encoded.",
}

Json = dict[str, Any]


class _Generator(GenerateJsonSchema):
    def typed_dict_schema(self, schema: TypedDictSchema) -> Json:
        """Adds the descriptions of inherited fields, which pydantic leaves out."""
        made = super().typed_dict_schema(schema)
        for base in filter(is_typeddict, getattr(schema.get("cls"), "__orig_bases__", ())):
            inherited = TypeAdapter(base).json_schema(schema_generator=_Generator)
            for name, field in inherited["properties"].items():
                made["properties"][name].setdefault("description", field.get("description"))
        return made


def _in_use(components: Json, paths: Json) -> Json:
    """Returns the schemas that are referred to. pydantic also defines an opaque field's parts."""
    text = json.dumps([paths, components])
    kept = {name: schema for name, schema in components.items() if f'/schemas/{name}"' in text}
    return kept if kept == components else _in_use(kept, paths)


def _state_defaults(components: Json) -> None:
    """Moves each field's default into its description, and into `x-default`.

    openapi-typescript takes a field that has a `default` for one that a client must send.
    """
    for schema in components.values():
        for field in schema.get("properties", {}).values():
            if (default := field.pop("default", None)) is not None:
                field["x-default"] = default
                said = f"The default is `{json.dumps(default)}`."
                field["description"] = f"{field.get('description', '')} {said}".lstrip()


def _file(media: str) -> Json:
    """Returns a file's schema. Without `format`, a generated client would decode a PNG as text."""
    return {"type": "string"} | ({} if media.startswith("text/") else {"format": "binary"})


def _parameters(route: Route, query: Json) -> Iterator[Json]:
    text, required = {"type": "string"}, query.get("required", ())
    for name in _PATH_PART.findall(route.path):
        said = _PATH_PARTS[name]
        yield {"name": name, "in": "path", "description": said, "required": True, "schema": text}
    for name, schema in query.get("properties", {}).items():
        about = {"description": schema.get("description"), "required": name in required}
        yield {"name": name, "in": "query", **about, "schema": schema}
    for name, description in {**route.headers, **(_ETAG if route.stateless else {})}.items():
        yield {"name": name, "in": "header", "description": description, "schema": text}


def _operation(route: Route, schemas: dict[object, Json], query: Json) -> Json:
    summary, _, description = (inspect.getdoc(route.handler) or "").partition("\n\n")
    content = {JSON: {"schema": schemas[route.returns]}} if route.returns else {}
    content |= {media: {"schema": _file(media)} for media in route.media}
    problem = {problems.MEDIA_TYPE: {"schema": schemas[problems.ProblemBody]}}
    responses: Json = {str(route.status): {"description": "The answer.", "content": content}}
    if route.stateless:
        responses["304"] = {"description": "The ETag in If-None-Match is still current."}
    responses["4XX"] = {"description": "The request is at fault.", "content": problem}
    responses["503"] = {"description": "Try again later.", "content": problem}
    operation = {
        "operationId": route.handler.__name__,
        "tags": [route.tag],
        "summary": summary,
        "description": description,
        "parameters": list(_parameters(route, query)),
        "responses": responses,
    }
    if route.body:
        operation["requestBody"] = {
            "required": True,
            "content": {JSON: {"schema": schemas[route.body]}},
        }
    if route.token:  # a spectator can look without one, but change nothing
        is_open = route.method == "GET" and route.tag == "Games"
        operation["security"] = [{"seat": []}, {}] if is_open else [{"seat": []}]
    return {key: value for key, value in operation.items() if value}


def openapi_document(routes: Iterable[Route]) -> Json:
    routes = list(routes)
    mentioned = (kind for route in routes for kind in (route.body, route.query, route.returns))
    kinds = dict.fromkeys((problems.ProblemBody, *filter(None, mentioned)))
    by_key, definitions = TypeAdapter.json_schemas(
        [(kind, "validation", TypeAdapter(kind)) for kind in kinds],
        ref_template="#/components/schemas/{model}",
        schema_generator=_Generator,
    )
    schemas = {kind: schema for (kind, _), schema in by_key.items()}
    components = definitions["$defs"]
    queries = {
        query: components.pop(query.__name__) for query in {r.query for r in routes} if query
    }
    _state_defaults(components)
    paths: dict[str, Json] = {}
    for route in routes:
        operation = _operation(route, schemas, queries[route.query] if route.query else {})
        paths.setdefault(_PATH_PART.sub(r"{\1}", route.path), {})[route.method.lower()] = operation
    return {
        "openapi": "3.1.0",
        "info": {
            "title": "molscrabble",
            "version": __version__,
            "description": _INTRODUCTION + Path(__file__).with_name("codes.md").read_text("utf-8"),
        },
        "servers": [{"url": "."}],
        "paths": paths,
        "components": {
            "schemas": _in_use(components, paths),
            "securitySchemes": {"seat": {"type": "http", "scheme": "bearer"}},
        },
    }
