"""Finds the changes between two OpenAPI documents that would break a client of the older one."""

from math import inf

# A request may not be held to a lower ceiling or a higher floor than before.
_CEILINGS = ("maximum", "exclusiveMaximum", "maxLength", "maxItems", "maxProperties")
_FLOORS = ("minimum", "exclusiveMinimum", "minLength", "minItems", "minProperties")
_DEMANDS = ("pattern", "format", "multipleOf", "uniqueItems")


def _forms(schema, document):
    """The schema's alternatives, with references followed and unions flattened."""
    if "$ref" in schema:
        return _forms(document["components"]["schemas"][schema["$ref"].split("/")[-1]], document)
    union = schema.get("anyOf") or schema.get("oneOf")
    return [form for part in union for form in _forms(part, document)] if union else [schema]


def _values(form):
    return [form["const"]] if "const" in form else form.get("enum")


def _default(schema):
    return schema.get("default", schema.get("x-default"))


def _takes(wide, narrow):
    kinds = wide.get("type"), narrow.get("type")
    return kinds[0] in (None, kinds[1]) or kinds == ("number", "integer")


class _Schemas:
    """What a client sends may only widen, and what it receives may only gain."""

    def __init__(self, old, new, sent):
        self.old, self.new, self.sent = old, new, sent

    def compare(self, old, new, at):
        if self.sent and _default(old) != _default(new):
            yield f"{at}: the default changed"
        olds, news = _forms(old, self.old), _forms(new, self.new)
        if all(_values(form) or form.get("type") == "null" for form in news):
            kept = [value for form in news for value in _values(form) or ()]
            gone = [value for form in olds for value in _values(form) or () if value not in kept]
            yield from (f"{at}: the value {value!r} is gone" for value in gone)
        # Each form that the writer may use needs one that the reader takes.
        written, read = (olds, news) if self.sent else (news, olds)
        for form in written:
            pairs = [(form, f) if self.sent else (f, form) for f in read if _takes(f, form)]
            faults = [list(self._form(*pair, at)) for pair in pairs]
            yield from min(faults, key=len, default=[f"{at}: the type changed"])

    def _form(self, old, new, at):
        fields = new.get("properties", {})
        for name, schema in old.get("properties", {}).items():
            if name in fields:
                yield from self.compare(schema, fields[name], f"{at}.{name}")
            else:
                yield f"{at}.{name}: the field is gone"
        for inside in ("items", "additionalProperties"):
            if False not in (old.get(inside), new.get(inside)):
                pair = [{} if s.get(inside, True) is True else s[inside] for s in (old, new)]
                yield from self.compare(*pair, f"{at}[]") if any(pair) else ()
        was, now = set(old.get("required", ())), set(new.get("required", ()))
        if self.sent:
            yield from (f"{at}.{name}: the field is now required" for name in sorted(now - was))
            yield from (f"{at}: {rule} is narrower" for rule in _narrowed(old, new))
        else:
            yield from (f"{at}.{name}: the field may be absent" for name in sorted(was - now))


def _narrowed(old, new):
    yield from (rule for rule in _CEILINGS if new.get(rule, inf) < old.get(rule, inf))
    yield from (rule for rule in _FLOORS if new.get(rule, -inf) > old.get(rule, -inf))
    yield from (rule for rule in _DEMANDS if new.get(rule) and new[rule] != old.get(rule))
    if _values(new) and not _values(old):
        yield "enum"
    if new.get("additionalProperties") is False and old.get("additionalProperties") is not False:
        yield "additionalProperties"


def _content(schemas, old, new, at):
    for media, described in old.get("content", {}).items():
        if media in new.get("content", {}):
            yield from schemas.compare(described["schema"], new["content"][media]["schema"], at)
        else:
            yield f"{at}: the media type {media} is gone"


def _parameters(operation):
    """As one object, so that the rules for a body's fields cover them too."""
    named = {f"{p['in']}.{p['name']}": p for p in operation.get("parameters", ())}
    return {
        "properties": {name: parameter["schema"] for name, parameter in named.items()},
        "required": [name for name, parameter in named.items() if parameter.get("required")],
    }


def _operation(old, new, sent, received):
    if (old["operationId"], old["tags"]) != (new["operationId"], new["tags"]):
        yield "operationId or tags: generated clients take their names from these"
    if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
        yield "security: a way of access is gone"
    yield from sent.compare(_parameters(old), _parameters(new), "parameters")
    bodies = old.get("requestBody", {}), new.get("requestBody", {})
    if bodies[1].get("required") and not bodies[0].get("required"):
        yield "body: it is now required"
    yield from _content(sent, *bodies, "body")
    for status, response in old["responses"].items():
        if status in new["responses"]:
            yield from _content(received, response, new["responses"][status], status)
        else:
            yield f"{status}: the status is gone"


def breaking_changes(old, new):
    directions = _Schemas(old, new, sent=True), _Schemas(old, new, sent=False)
    changes = []
    for path, methods in old["paths"].items():
        for method, operation in methods.items():
            now = new["paths"].get(path, {}).get(method)
            faults = _operation(operation, now, *directions) if now else ["is gone"]
            changes += [f"{method.upper()} {path} {fault}" for fault in faults]
    return changes
