"""Stores some of everything in today's format: `python -m tests.stored.make FOLDER`."""

import json
import sys
from pathlib import Path

from cache.pubchem.records import entry_for
from chem.core.substance import Evidence, HouseRuling
from service.http.app import create_app
from service.services import Services
from service.settings import Settings
from tests.classes import Lesson
from tests.helpers import bearer
from tests.homework import NITRATE, OXIDE, WATER, Homework
from tests.tables import Table, body


def hosted_table(client):
    """One with each intervention."""
    table = Table(client, players=[{"name": "Ada"}, {"open": True}, {"open": True}])
    table.join("Eve")
    body(table.intervene("vacate", 1))
    table.tokens += [table.join(name, f"key of {name}")["token"] for name in ("Ben", "Cy")]
    turn = table.play()["turn"]
    for kind, seat in (("skip", turn), ("replace", 1), ("reclaim", 1), ("remove", 2)):
        body(table.intervene(kind, seat))
    for kind in ("last_round", "end_now"):
        body(table.intervene(kind))
    body(client.post(f"{table.path}/name", json={"name": "Ada L"}, headers=table.headers(0)))
    return table


def short_table(client):
    """One with limits, a hint and a pause."""
    timing = {"rounds": 1, "minutes": 30, "turn_seconds": 600}
    table = Table(client, "solitaire", tile_set="salts", variants=["junior"], **timing)
    body(client.post(f"{table.path}/hints", json={}, headers=table.headers(0)))
    for kind in ("pause", "resume"):
        body(table.intervene(kind))
    table.play()
    return table


def lesson_answers(client):
    """A class with a refusal, a hint and a ban."""
    lesson = Lesson(client, ("Ada", "Ben", "Cy"), word_list="school", variants=["junior"])
    body(lesson.act("start"))
    for pupil in lesson.movers():
        pupil.lay([symbol for symbol in pupil.view()["rack"] if symbol != "?"][:5])
        body(client.post(f"{pupil.path}/hints", json={}, headers=bearer(pupil.token)))
        pupil.play()
    body(lesson.act("ban", formula="O2"))
    body(lesson.act("end"))
    assert lesson.report()["mistakes"]
    seats = [(pupil.path, bearer(pupil.token)) for pupil in lesson.pupils.values()]
    return [(f"{lesson.path}/report", lesson.teacher), *seats]


def reseated_answers(client):
    """A class with a formula taken back, a swap, a pupil who withdrew, and a claim that waits."""
    lesson = Lesson(client, ("Ada", "Ben", "Cy", "Di", "Éloïse"), seats=3, same_racks=True)
    body(lesson.act("start"))
    movers = lesson.movers()
    for pupil in movers:
        pupil.take_back([symbol for symbol in pupil.view()["rack"] if symbol != "?"][:5])
        pupil.play()
    one, other = (pupil.view()["seat"] for pupil in movers)
    body(lesson.act("swap", table=0, seat=one, to=1, to_seat=other))
    for pupil in movers:
        pupil.follow()
    body(lesson.ask_to_join("Di", "a key"))
    body(lesson.act("remove", "a key", **lesson.place_of("Di (2)")))
    lesson.claim("Ben")
    body(lesson.act("pause"))
    assert any(mistake["taken_back"] for mistake in lesson.report()["mistakes"])
    seats = [(pupil.path, bearer(pupil.token)) for pupil in lesson.pupils.values()]
    return [(lesson.path, lesson.teacher), (f"{lesson.path}/report", lesson.teacher), *seats]


def homework_answers(client):
    """Homework with each outcome, a second device and a claim, and closed homework on topics."""
    homework = Homework(client, ("Ada", "Éloïse"))
    ada, eloise = homework.pupils.values()
    body(ada.lay(WATER, key="a key"))
    for tiles in ("Na O", None):
        body(ada.lay(OXIDE, tiles))
    for tiles in ("Ca N O O O", "", ""):
        body(ada.lay(NITRATE, tiles))
    for tiles in ("Na O", "Na O O"):
        body(eloise.lay(OXIDE, tiles))
    at_home = bearer(body(homework.come_back(ada.view()["passcode"]))["token"])
    homework.claim("Éloïse")
    closed = Homework(client, ["Ben"], topics=["organic", "best_play"], count=2)
    body(closed.act("end"))
    asked = [(ada.path, at_home)]
    for each in (homework, closed):
        asked += [(each.path, each.teacher), (f"{each.path}/report", each.teacher)]
        asked += [(pupil.path, pupil.headers) for pupil in each.pupils.values()]
    return asked


def lay_tables(client):
    ended = Table(client, "solitaire", mode="theory", variants=["biology", "ions"])
    for _ in range(3):
        ended.play()
    ended.move("exchange", tiles=ended.mover()["rack"][:2])
    ended.move("end")
    asked = Table(client, challenge="teach", variants=["junior"])
    for reply in (["challenge", "answer"], ["accept"], ["challenge"]):
        asked.play()
        for kind in reply:
            asked.move(kind, **{"choice": 0} if kind == "answer" else {})
    unsettled = Table(client, "pass_and_play", challenge="double", variants=["organic"], seed=2)
    unsettled.play()
    resigned = Table(client, variants=["speed_lab"])
    resigned.play()
    resigned.move("resign")
    waiting = Table(client, players=[{"name": "Zoë"}, {"bot": "easy"}, {"open": True}])
    return ended, asked, unsettled, resigned, waiting, hosted_table(client), short_table(client)


def make(folder):
    services = Services(Settings(data_dir=folder, log_level="error"))
    client, asked = create_app(services).test_client(), []
    for table in lay_tables(client):
        asked += [(table.path, table.headers(seat)) for seat in range(len(table.tokens))]
        asked += [(f"{table.path}/notebook{whose}", {}) for whose in ("", "?seat=0")]
        if table.view()["result"]:
            asked += [(f"{table.path}/record", {})]
    asked += lesson_answers(client) + reseated_answers(client) + homework_answers(client)
    answers = [{"path": p, "headers": h, "body": body(client.get(p, headers=h))} for p, h in asked]
    (folder / "answers.json").write_text("[\n" + ",\n".join(map(json.dumps, answers)) + "\n]\n")
    local = services.lexicons.local
    local.set_ruling(HouseRuling("NaO", 0, True, "Seen in class"))
    local.set_ruling(HouseRuling("CO", 0, False, ""))
    local.add([(entry_for("CC[Te]I", "ethyltellurenyl iodide", Evidence.RECORDED, 1), 0)])
    services.close()


if __name__ == "__main__":
    make(Path(sys.argv[1]))
