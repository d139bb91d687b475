"""The examples of docs/api.md give the output shown, and the reference lists every code."""

import ast
import doctest
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.needs import need

ROOT = Path(__file__).parents[2]
GUIDE = (ROOT / "docs" / "api.md").read_text("utf-8")
BLOCKS = re.findall(r"^```(\w*)\n(.*?)^```$", GUIDE, re.MULTILINE | re.DOTALL)
RUNNERS = {  # the program that is needed, and the command that takes the example
    "sh": ("curl", ["sh", "-c"]),
    "python": (sys.executable, [sys.executable, "-X", "utf8", "-c"]),
    "js": ("node", ["node", "--input-type=module", "--eval"]),
}
CODE = re.compile("[a-z_]+")
CODE_MAKERS = {"ProblemError", "IllegalMoveError", "FormulaError", "SymbolError"}
CODE_MAKERS |= {"refusal"}


@pytest.mark.parametrize(
    ("example", "shown"),
    [
        pytest.param(*pair, id=f"{number}-{pair[0][0]}")
        for number, pair in enumerate(zip(BLOCKS[::2], BLOCKS[1::2], strict=True), 1)
    ],
)
def test_an_example_gives_the_output_shown(server, example, shown):
    (program, command), source = RUNNERS[example[0]], example[1]
    need(shutil.which(program), program)
    assert shown[0] == "text" and "http://127.0.0.1:8000" in source
    done = subprocess.run(
        [*command, source.replace("http://127.0.0.1:8000", server.url)],
        capture_output=True,
        encoding="utf-8-sig",
        timeout=120,
    )
    assert done.returncode == 0, done.stderr
    same = doctest.OutputChecker().check_output
    assert same(shown[1].strip(), done.stdout.strip(), doctest.ELLIPSIS), done.stdout


def test_every_route_that_is_served_is_described(client):
    def shape(path):
        return re.sub("<.*?>|{.*?}", "*", path)

    served = {
        (method, shape(rule.rule))
        for rule in client.application.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
        if rule.rule.startswith("/v1/")
    }
    described = {
        (method.upper(), shape(path))
        for path, operations in client.get("/openapi.json").json["paths"].items()
        for method, operation in operations.items()
        if path.startswith("/v1/") and operation.get("summary")
    }
    assert served == described


def code_places(node):
    """The parts of a piece of source where a code may stand."""
    match node:
        case ast.Call(func=ast.Name(id="InputError"), args=[code, *_]):
            return [code]
        case ast.Call(func=ast.Name(id="bad_field"), args=[_, code, *_]):
            return [code]
        case ast.Call(func=ast.Attribute(attr="__init__"), args=[ast.Constant(int()), code, *_]):
            return [code]
        case ast.Call(func=ast.Name(id=name)) if name in CODE_MAKERS:
            return node.args
        case ast.keyword(arg="code"):
            return [node.value]
        case ast.arguments(args=names) if "code" in (name.arg for name in names):
            return node.defaults
        case ast.Dict(keys=[ast.Constant(value="code"), *_]):
            return node.values[:1]
        case ast.Assign(targets=[ast.Name(id="_CODES")], value=ast.Dict()):
            return node.value.values
        case ast.ClassDef(name="Fault", body=members):
            return [member.value for member in members]
        case ast.FunctionDef(name="code"):
            return ast.walk(node)
    return []


def test_the_reference_lists_the_codes_of_the_source(client):
    introduction = client.get("/openapi.json").json["info"]["description"]
    first_cells = " ".join(re.findall(r"^\|(.*?)\|", introduction, re.MULTILINE))
    files = (
        path
        for top in ("chem", "game", "molscrabble", "service")
        for path in (ROOT / top).rglob("*.py")
    )
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    places = (place for node in nodes for place in code_places(node))
    texts = {str(place.value) for place in places if isinstance(place, ast.Constant)}
    assert set(re.findall("`(.*?)`", first_cells)) == set(filter(CODE.fullmatch, texts))
