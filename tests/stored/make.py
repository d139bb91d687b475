"""Stores some of everything in today's format: `python -m tests.stored.make FOLDER`."""

import json
import sys
from pathlib import Path

from cache.records import entry_for
from chem.substance import Evidence, HouseRuling
from service.app import create_app
from service.services import Services
from service.settings import Settings
from tests.tables import Table, body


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
    return ended, asked, unsettled, resigned, waiting


def make(folder):
    services = Services(Settings(data_dir=folder, log_level="error"))
    client, asked = create_app(services).test_client(), []
    for table in lay_tables(client):
        asked += [(table.path, table.headers(seat)) for seat in range(len(table.tokens))]
        asked += [(f"{table.path}/notebook", {})]
        if table.view()["result"]:
            asked += [(f"{table.path}/record", {})]
    answers = [{"path": p, "headers": h, "body": body(client.get(p, headers=h))} for p, h in asked]
    (folder / "answers.json").write_text("[\n" + ",\n".join(map(json.dumps, answers)) + "\n]\n")
    local = services.lexicons.local
    local.set_ruling(HouseRuling("NaO", 0, True, "Seen in class"))
    local.set_ruling(HouseRuling("CO", 0, False, ""))
    local.add([(entry_for("CC[Te]I", "ethyltellurenyl iodide", Evidence.RECORDED, 1), 0)])
    services.close()


if __name__ == "__main__":
    make(Path(sys.argv[1]))
