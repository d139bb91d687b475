"""Runs a class, through a test client or a real server alike."""

from tests.helpers import bearer
from tests.tables import body


class Pupil:
    def __init__(self, api, admission):
        self.api, self.token = api, admission["token"]
        self.path = f"/v1/games/{admission['id']}"

    def view(self):
        return body(self.api.get(self.path, headers=bearer(self.token)))

    def send(self, view, move):
        move = {"version": view["version"], **move}
        return self.api.post(f"{self.path}/moves", json=move, headers=bearer(self.token))

    def lay(self, symbols):
        """Across from the centre."""
        tiles = [{"row": 7, "col": 7 + n, "symbol": symbol} for n, symbol in enumerate(symbols)]
        return self.send(self.view(), {"type": "play", "placements": tiles})

    def best_move(self, view):
        rules = {key: view["rules"][key] for key in ("mode", "word_list", "allowed", "banned")}
        position = {"board": view["board"], "rack": view["rack"], "limit": 1, **rules}
        plays = body(self.api.post("/v1/hints", json=position))["plays"]
        return {"type": "play", "placements": plays[0]["placements"]} if plays else {"type": "pass"}

    def play(self):
        view = self.view()
        return body(self.send(view, self.best_move(view)))


class Lesson:
    def __init__(self, api, names=(), **options):
        request = {"title": "9B", "tables": 2, "seats": 2, "seed": 1} | options
        made = body(api.post("/v1/classes", json=request), 201)
        self.api, self.code, self.path = api, made["code"], f"/v1/classes/{made['id']}"
        self.teacher = bearer(made["token"])
        self.pupils = {name: self.join(name) for name in names}

    def ask_to_join(self, name, key=None, **more):
        request, headers = {"code": self.code, "name": name, **more}, {"Idempotency-Key": key}
        return self.api.post("/v1/classes/join", json=request, headers=headers if key else {})

    def join(self, name):
        return Pupil(self.api, body(self.ask_to_join(name)))

    def act(self, kind, **details):
        request = {"type": kind, **details}
        return self.api.post(f"{self.path}/actions", json=request, headers=self.teacher)

    def view(self):
        return body(self.api.get(self.path, headers=self.teacher))

    def report(self):
        return body(self.api.get(f"{self.path}/report", headers=self.teacher))

    def movers(self):
        views = ((pupil, pupil.view()) for pupil in self.pupils.values())
        return [pupil for pupil, view in views if view["turn"] == view["seat"]]
