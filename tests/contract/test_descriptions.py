def undescribed(node, at=""):
    """The place of each property and parameter, at any depth, that has no description."""
    if isinstance(node, list):
        node = dict(enumerate(node))
    if isinstance(node, dict):
        parameters = {parameter["name"]: parameter for parameter in node.get("parameters", ())}
        for name, part in (node.get("properties", {}) | parameters).items():
            if not part.get("description"):
                yield f"{at}: {name}"
        for key, child in node.items():
            yield from undescribed(child, f"{at}/{key}")


def test_every_property_and_parameter_is_described(client):
    assert list(undescribed(client.get("/openapi.json").json)) == []


def test_a_missing_description_is_named():
    operation = {
        "parameters": [{"name": "q", "schema": {"description": "Not on the parameter."}}],
        "anyOf": [{"properties": {"bare": {}, "told": {"description": "Told."}}}],
    }
    assert list(undescribed({"get": operation})) == ["/get: q", "/get/anyOf/0: bare"]
