"""Real games and classes for generated requests to reach, and a request that each route grants."""

from contextlib import suppress
from functools import partial
from types import SimpleNamespace

from tests.helpers import bearer

PEOPLE = [{"name": "Ada"}, {"name": "Ben"}]
TABLES = [
    {"kind": "solitaire", "players": PEOPLE[:1], "variants": ["junior"]},
    {"kind": "pass_and_play", "players": PEOPLE, "challenge": "teach", "variants": ["speed_lab"]},
    {"kind": "online", "players": [*PEOPLE, {"open": True}], "variants": ["ions"]},
    {"kind": "online", "players": PEOPLE, "challenge": "double", "mode": "theory"},
]
WATER = {"tiles": ["H", "H", "O"]}
SHEET = {"text": "Pupil,Substance,Formula\nAda,sodium oxide,NaO2\nBen,water,H2O"}


def _granted(server, path, body, token=None):
    answer = server.post(path, json=body, headers=bearer(token) if token else {})
    answer.raise_for_status()
    return answer.json()


def _seated(server, game_id, token, moves, ending):
    """Makes the first few of these moves: an opening play, its acceptance and an ending."""
    path = f"/v1/games/{game_id}"
    view = server.get(f"{path}?seat=0", headers=bearer(token)).json()
    hints = {"rack": view["rack"] or [], "limit": 1, "word_list": "school"}
    best = server.post("/v1/hints", json=hints).json().get("plays") or [{"placements": []}]
    play = {"type": "play", "placements": best[0]["placements"]}
    for move in [play, {"type": "accept"}, {"type": ending}][:moves]:
        with suppress(OSError):  # not every table is open to every move
            view = _granted(server, f"{path}/moves", move | {"version": view["version"]}, token)
    entries = server.get(f"{path}/notebook").json()["entries"]
    return SimpleNamespace(
        game_id=game_id,
        token=token,
        version=view["version"],
        placements=play["placements"],
        species=entries[0]["verdict"]["species"] if entries else "none",
        record=server.get(f"{path}/record").json(),
    )


def game(server, table=TABLES[0], moves=0):
    made = _granted(server, "/v1/games", table | {"seed": 1})
    ending = "end" if table["kind"] == "solitaire" else "resign"
    scene = _seated(server, made["id"], made["token"], moves, ending)
    scene.code = made["code"] or "none"
    return scene


def day(_server):
    return SimpleNamespace(date="2027-01-31", token=None)


def puzzle(server):
    [made] = server.get("/v1/puzzles?topic=best_play&count=1").json()["items"]
    return SimpleNamespace(puzzle_id=made["id"], token=None)


def lesson(server, actions=("start",), moves=0):
    """Three pupils, a spare table, and a claim to a seat. `token` is the next mover's."""
    request = {"title": "9B", "tables": 3, "seats": 2, "seed": 1, "variants": ["junior"]}
    made = _granted(server, "/v1/classes", request)
    join = partial(_granted, server, "/v1/classes/join")
    pupils = [join({"code": made["code"], "name": name}) for name in ("Ada", "Ben", "Cy")]
    claim = _granted(server, "/v1/classes/claims", {"code": made["code"], "name": "Ada"})
    for action in actions:
        _granted(server, f"/v1/classes/{made['id']}/actions", {"type": action}, made["token"])
    mover = pupils[server.get(f"/v1/games/{pupils[0]['id']}").json()["turn"] or 0]
    scene = _seated(server, mover["id"], mover["token"], moves, "resign")
    scene.class_id, scene.code, scene.teacher = made["id"], made["code"], made["token"]
    scene.claim = claim
    return scene


def homework(server):
    """One pupil, whose token is `token`."""
    made = _granted(server, "/v1/homework", {"title": "9B", "topics": ["molecules"], "count": 2})
    token = _granted(server, "/v1/classes/join", {"code": made["code"], "name": "Ada"})["token"]
    _granted(server, f"/v1/homework/{made['id']}/attempts", {"place": 0, "placements": []}, token)
    view = server.get(f"/v1/homework/{made['id']}", headers=bearer(token)).json()
    ids = {"class_id": made["id"], "homework_id": made["id"], "code": made["code"]}
    claim = _granted(server, "/v1/classes/claims", {"code": made["code"], "name": "Ada"})
    own = {"token": token, "passcode": view["passcode"], "claim": claim}
    return SimpleNamespace(**ids, **own, teacher=made["token"])


LESSONS = [
    partial(lesson, moves=1),
    partial(lesson, actions=()),
    partial(lesson, actions=("start", "pause")),
    partial(lesson, actions=("start", "end")),
]
GAMES = [partial(game, table=table, moves=moves) for table in TABLES for moves in range(4)]

waiting = partial(game, table=TABLES[2])
played, finished = partial(game, moves=1), partial(game, moves=3)
OPENING = [{"row": 7, "col": 7 + n, "symbol": symbol} for n, symbol in enumerate("CO")]

# For each operation that needs them, the scene and its body or query. Any other route of a game
# is granted at `played`, and of a class at `lesson`.
GRANTED = {
    "POST /v1/verdicts": (None, lambda _: WATER),
    "POST /v1/verdicts/batch": (None, lambda _: {"items": [WATER, {"text": "Xx"}]}),
    "POST /v1/formulas": (None, lambda _: {"text": "CuSO4.5H2O"}),
    "GET /v1/substances": (None, lambda _: {"q": "ammonia"}),
    "GET /v1/lookup": (None, lambda _: {"q": "iron chloride"}),
    "POST /v1/plays": (None, lambda _: {"placements": OPENING}),
    "POST /v1/plays/typed": (
        None,
        lambda _: {"text": "CO", "rack": ["C", "O"], "row": 7, "col": 7, "direction": "across"},
    ),
    "POST /v1/hints": (None, lambda _: {"rack": ["C", "O"]}),
    "POST /v1/score-sheets": (
        None,
        lambda _: {"players": ["Ada", "Ben"], "turns": [{"type": "play", "placements": OPENING}]},
    ),
    "GET /v1/puzzles": (None, lambda _: {"topic": "brackets"}),
    "POST /v1/puzzles": (None, lambda _: {"text": "H20, water"}),
    "GET /v1/puzzles/{puzzle_id}": (puzzle, None),
    "GET /v1/puzzles/{puzzle_id}/solution": (puzzle, None),
    "POST /v1/puzzles/{puzzle_id}/attempts": (puzzle, lambda _: {"placements": OPENING}),
    "POST /v1/puzzles/attempts": (None, lambda _: {"rack": ["C", "O"], "placements": OPENING}),
    "POST /v1/own-lists": (None, lambda _: {"text": "H20, water"}),
    "POST /v1/marks": (None, lambda _: SHEET),
    "POST /v1/marks/layout": (None, lambda _: SHEET),
    "POST /v1/notebooks/render": (None, lambda _: {"items": [WATER]}),
    "POST /v1/games": (None, lambda _: TABLES[3]),
    "GET /v1/daily/{date}": (day, None),
    "POST /v1/daily/{date}/games": (day, lambda _: PEOPLE[0]),
    "POST /v1/games/join": (waiting, lambda s: {"code": s.code, "name": "Cy"}),
    "GET /v1/invitations/{code}/qr.svg": (waiting, None),
    "POST /v1/games/{game_id}/start": (waiting, None),
    "POST /v1/games/{game_id}/tokens": (waiting, lambda _: {"seat": 1}),
    "POST /v1/games/{game_id}/interventions": (game, lambda _: {"type": "pause"}),
    "POST /v1/games/{game_id}/name": (game, lambda _: {"name": "Di"}),
    "POST /v1/games/{game_id}/moves": (
        game,
        lambda s: {"type": "play", "placements": s.placements, "version": s.version},
    ),
    "POST /v1/games/{game_id}/attempts": (lesson, lambda s: {"placements": s.placements}),
    "POST /v1/games/{game_id}/hints": (game, lambda _: {"step": 1}),
    "POST /v1/games/{game_id}/rematch/join": (finished, lambda _: {}),
    "GET /v1/games/{game_id}/record": (finished, None),
    "GET /v1/games/{game_id}/review": (finished, None),
    "POST /v1/records/review": (finished, lambda s: s.record),
    "POST /v1/records/replay": (finished, lambda s: s.record),
    "POST /v1/classes": (None, lambda _: {"title": "9B"}),
    "POST /v1/classes/find": (
        lesson,
        lambda s: {"code": s.code, "tokens": [s.token, s.claim["token"]]},
    ),
    "POST /v1/classes/join": (lesson, lambda s: {"code": s.code, "name": "Di"}),
    "POST /v1/classes/claims": (lesson, lambda s: {"code": s.code, "name": "Ben"}),
    "POST /v1/classes/claims/cancel": (
        lesson,
        lambda s: {"code": s.code, "token": s.claim["token"]},
    ),
    "POST /v1/classes/{class_id}/actions": (
        lesson,
        lambda s: {"type": "give_back", "claim": s.claim["number"]},
    ),
    "POST /v1/classes/{class_id}/homework": (homework, None),
    "POST /v1/homework": (None, lambda _: {"title": "9B", "topics": ["molecules"]}),
    "POST /v1/homework/return": (homework, lambda s: {"code": s.code, "passcode": s.passcode}),
    "GET /v1/homework/{homework_id}": (homework, None),
    "GET /v1/homework/{homework_id}/puzzle": (homework, lambda _: {"place": 0}),
    "POST /v1/homework/{homework_id}/attempts": (
        homework,
        lambda _: {"place": 0, "placements": OPENING},
    ),
}
