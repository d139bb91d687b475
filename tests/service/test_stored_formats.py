"""What each release stored must open whole. Never change a folder in tests/stored/."""

import json
import shutil
from pathlib import Path

import pytest
import sqlalchemy as sa
from alembic import command, config
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from service.settings import Settings
from service.storage.database import SQLITE_FILE, database_url
from service.storage.schema import REVISION, metadata
from tests.classes import across
from tests.tables import body

FOLDERS = sorted((Path(__file__).parents[1] / "stored").glob("format-*"))


@pytest.fixture(params=FOLDERS, ids=lambda folder: folder.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path, dirs_exist_ok=True)


def holds(new, old):
    """A later release may add fields."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], value) for key, value in old.items())
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def copy_to_postgresql(file, url):
    """At the stored revision, so that the migrations after it run on PostgreSQL too."""
    engines = (
        sa.create_engine(f"sqlite:///{file}"),
        sa.create_engine(database_url(Settings(database_url=url))),
    )
    with engines[0].connect() as source, engines[1].begin() as target:
        options = config.Config(attributes={"connection": target})
        options.set_main_option("script_location", "service.storage:migrations")
        command.upgrade(options, MigrationContext.configure(source).get_current_revision())
        tables = sa.MetaData()
        tables.reflect(source, only=lambda name, _: name != "alembic_version")
        for table in tables.sorted_tables:
            if rows := source.execute(table.select()).mappings().all():
                target.execute(table.insert(), rows)
    for engine in engines:
        engine.dispose()


def test_games_notebooks_and_records_open_unchanged(stored, storage, make_client):
    if storage:
        copy_to_postgresql(stored / SQLITE_FILE, storage["database_url"])
    client, moved = make_client(**storage), 0
    answers = json.loads((stored / "answers.json").read_bytes())
    for answer in answers:
        if answer["path"].endswith("/record"):
            replayed = body(client.post("/v1/records/replay", json=answer["body"]))
            assert [seat["total"] for seat in replayed["scores"]] == answer["body"]["scores"]
        else:
            assert holds(
                body(client.get(answer["path"], headers=answer["headers"])), answer["body"]
            )
    for answer in answers:
        if "answer" in answer["body"].get("actions", ()):
            move = {"version": answer["body"]["version"], "type": "answer", "choice": 1}
            moved += (
                client.post(
                    f"{answer['path']}/moves", json=move, headers=answer["headers"]
                ).status_code
                == 200
            )
    assert moved == 1


@pytest.mark.parametrize("stored", FOLDERS[2:], indirect=True, ids=lambda folder: folder.name)
def test_stored_homework_carries_on_with_the_help_reached(stored, make_client):
    client, answers = make_client(), json.loads((stored / "answers.json").read_bytes())
    [(path, headers, place)] = (
        (answer["path"], answer["headers"], place)
        for answer in answers
        for place, puzzle in enumerate(answer["body"].get("puzzles", ()))
        if puzzle["outcome"] == "started"
    )
    assert body(client.get(f"{path}/puzzle?place={place}", headers=headers))["last"]["clue"]
    attempt = {"place": place, "placements": across(["Na", "Na", "O"])}
    result = body(client.post(f"{path}/attempts", json=attempt, headers=headers))
    assert (result["solved"], result["misses"]) == (True, 2)


@pytest.mark.parametrize("stored", FOLDERS[:1], indirect=True)
def test_old_structures_gain_the_new_fields_and_still_draw(stored, make_client):
    client, answers = make_client(), json.loads((stored / "answers.json").read_bytes())
    notebooks = (body(client.get(a["path"])) for a in answers if a["path"].endswith("/notebook"))
    drawn = [entry["verdict"]["structure"] for book in notebooks for entry in book["entries"]]
    bleach = next(each for each in drawn if each and each["smiles"] == "[K+1].[O-]Cl")
    states = [(atom["lone_pairs"], atom["oxidation_state"]) for atom in bleach["atoms"]]
    assert states == [(0, 1), (3, -2), (3, 1)]
    for structure in filter(None, drawn):
        for query in ("", "?style=lewis"):
            assert client.get(structure["sketch"] + query).text.startswith("<svg")


def test_stored_verdicts_give_their_composition(stored, make_client):
    client, answers = make_client(), json.loads((stored / "answers.json").read_text())
    notebooks = (body(client.get(a["path"])) for a in answers if a["path"].endswith("/notebook"))
    verdicts = [entry["verdict"] for book in notebooks for entry in book["entries"]]
    assert verdicts
    for verdict in verdicts:
        fresh = body(client.get(f"/v1/formulas/{verdict['hill']}"))
        assert verdict["composition"] == fresh["composition"] != []


def test_house_rulings_and_imports_still_hold(stored, make_client):
    client = make_client()
    allowed, banned, imported = (
        body(client.get(f"/v1/formulas/{f}")) for f in ("NaO", "CO", "C2H5ITe")
    )
    assert allowed["house_ruling"] == {"allowed": True, "note": "Seen in class"}
    assert (banned["valid"], imported["substance"]["name"]) == (False, "ethyltellurenyl iodide")


def test_the_migrations_end_at_the_schema_and_a_stored_folder(stored, make_client, storage):
    if storage:
        copy_to_postgresql(stored / SQLITE_FILE, storage["database_url"])
    with make_client(**storage).services.hosting.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert FOLDERS[-1].name == f"format-{REVISION}"
