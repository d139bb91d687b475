"""Plays at a hosted table, through a test client or a real server alike."""

import json
import time

from tests.helpers import bearer


def body(response, status=200):
    assert response.status_code == status, response.text
    return json.loads(response.text)


def refused(response):
    """The status and code of a problem."""
    assert response.headers["Content-Type"] == "application/problem+json", response.text
    return response.status_code, json.loads(response.text)["code"]


def eventually(find, seconds=60):
    end = time.monotonic() + seconds
    while not (found := find()):
        assert time.monotonic() < end, "it never happened"
        time.sleep(0.02)
    return found


def next_version(lines):
    """Of the next event among the lines of a stream."""
    return int(next(line for line in lines if line.startswith(b"id: "))[4:])


class Table:
    """An online table seats its second player by the code."""

    def __init__(self, api, kind="online", names=("Ada", "Ben"), **options):
        self.api, self.kind = api, kind
        players = [{"name": name} for name in names[: 1 if kind == "solitaire" else None]]
        joins = kind == "online" and "players" not in options
        request = {
            "kind": kind,
            "players": [players[0], {"open": True}] if joins else players,
            "seed": 1,
        }
        made = body(api.post("/v1/games", json=request | options), 201)
        self.path, self.code, self.tokens = f"/v1/games/{made['id']}", made["code"], [made["token"]]
        if joins:
            self.tokens.append(self.join(names[1])["token"])

    def ask_to_join(self, name, key=None, **more):
        request, headers = {"code": self.code, "name": name, **more}, {"Idempotency-Key": key}
        return self.api.post("/v1/games/join", json=request, headers=headers if key else {})

    def join(self, name, key=None, **more):
        return body(self.ask_to_join(name, key, **more))

    def intervene(self, kind, seat=None, by=0, key=None, **more):
        headers = self.headers(by) | ({"Idempotency-Key": key} if key else {})
        request = {"type": kind, "seat": seat, **more}
        return self.api.post(f"{self.path}/interventions", json=request, headers=headers)

    def headers(self, seat):
        return {} if seat is None else bearer(self.tokens[seat if self.kind == "online" else 0])

    def view(self, seat=None):
        query = f"?seat={seat}" if self.kind == "pass_and_play" and seat is not None else ""
        return body(self.api.get(self.path + query, headers=self.headers(seat)))

    def mover(self):
        return self.view(self.view()["turn"])

    def send(self, view, move, **headers):
        headers = self.headers(view["seat"]) | {k.replace("_", "-"): v for k, v in headers.items()}
        return self.api.post(
            f"{self.path}/moves", json={"version": view["version"], **move}, headers=headers
        )

    def move(self, kind, **details):
        return body(self.send(self.mover(), {"type": kind, **details}))

    def best_move(self, view):
        position = {"board": view["board"], "rack": view["rack"], "limit": 1}
        position |= {name: view["rules"][name] for name in ("mode", "variants")}
        if plays := body(self.api.post("/v1/hints", json=position))["plays"]:
            return {"type": "play", "placements": plays[0]["placements"]}
        return {"type": "end" if self.kind == "solitaire" else "pass"}

    def play(self):
        view = self.mover()
        return body(self.send(view, self.best_move(view)))

    def finish(self):
        while (view := self.play())["status"] != "finished":
            pass
        return view


def swap(view):
    """A move that is legal for as long as the bag has a tile, and never ends the game."""
    return {"type": "exchange", "tiles": view["rack"][:1]}
