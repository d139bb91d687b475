"""docs/api.md is true: its examples give the output shown, and it lists every route and code."""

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


def listed_under(*headings):
    """What the first column of these sections' tables has in backticks."""
    sections = (GUIDE.split(f"\n## {heading}\n")[1].split("\n## ")[0] for heading in headings)
    cells = re.findall(r"^\|(.*?)\|", "\n".join(sections), re.MULTILINE)
    return set(re.findall("`(.*?)`", " ".join(cells)))


def test_the_routes_are_those_served(client):
    paths = client.get("/openapi.json").json["paths"]
    served = {f"{m.upper()} {path}" for path in paths for m in paths[path] if "/v1/" in path}
    assert listed_under("Routes") == served


def code_places(node):
    """The parts of a piece of source where a code may stand."""
    match node:
        case ast.Call(func=ast.Name(id="InputError"), args=[code, *_]):
            return [code]
        case ast.Call(func=ast.Attribute(attr="__init__"), args=[ast.Constant(int()), code, *_]):
            return [code]
        case ast.Call(func=ast.Name(id=name)) if name in CODE_MAKERS:
            return [*node.args, *(word.value for word in node.keywords if word.arg == "code")]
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


def test_the_codes_are_those_of_the_source():
    files = (
        path
        for top in ("chem", "game", "molscrabble", "service")
        for path in (ROOT / top).rglob("*.py")
    )
    nodes = (node for path in files for node in ast.walk(ast.parse(path.read_text("utf-8"))))
    places = (place for node in nodes for place in code_places(node))
    texts = {str(place.value) for place in places if isinstance(place, ast.Constant)}
    assert listed_under("Reason codes", "Problem codes") == set(filter(CODE.fullmatch, texts))
