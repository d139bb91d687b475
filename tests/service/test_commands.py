import json

import pytest


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("h2o KBr", 0, "potassium bromide"),
        ("H2O SH4", 1, "valid in Theory Mode"),
        ("SH4 --theory", 0, "hypothetical"),
        ("KBr --variant organic", 1, "not organic"),
        ("H2O SH4 Ca(OH", 2, "unreadable"),
        ("tin gypsum", 0, "calcium sulfate dihydrate"),
        ("methylene", 1, "methylene"),
        ("H2O steel", 2, "Steel is an alloy"),
    ],
)
def test_check(molscrabble, arguments, status, words):
    done = molscrabble("check", *arguments.split())
    assert done.returncode == status and words in done.stdout


def test_check_as_json(molscrabble):
    good, bad = map(json.loads, molscrabble("check", "--json", "KBr", "Qq").stdout.splitlines())
    assert (good["substance"]["name"], bad["text"], bad["error"]["status"]) == (
        "potassium bromide",
        "Qq",
        422,
    )


def test_a_simulation_depends_on_its_seed_alone(molscrabble):
    one, two = (
        molscrabble("simulate", "--games", 2, "--bot", "easy", "--json", "--jobs", n).stdout
        for n in (1, 2)
    )
    assert one == two and json.loads(one)["median_tiles_laid"] > 20
