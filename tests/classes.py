"""Runs a class, through a test client or a real server alike."""

from tests.helpers import bearer
from tests.tables import body


def across(symbols):
    """From the centre."""
    return [{"row": 7, "col": 7 + n, "symbol": symbol} for n, symbol in enumerate(symbols)]


class Pupil:
    def __init__(self, api, admission):
        self.api, self.token = api, admission["token"]
        self.path = f"/v1/games/{admission['id']}"

    def view(self):
        return body(self.api.get(self.path, headers=bearer(self.token)))

    def follow(self):
        """Goes to the table that the teacher has moved the pupil to, and gives its view."""
        self.path = f"/v1/games/{self.view()['moved_to']}"
        return self.view()

    def send(self, view, move):
        move = {"version": view["version"], **move}
        return self.api.post(f"{self.path}/moves", json=move, headers=bearer(self.token))

    def lay(self, symbols):
        return self.send(self.view(), {"type": "play", "placements": across(symbols)})

    def take_back(self, symbols):
        attempt = {"placements": across(symbols)}
        return self.api.post(f"{self.path}/attempts", json=attempt, headers=bearer(self.token))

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

    def claim(self, name):
        return body(self.api.post("/v1/classes/claims", json={"code": self.code, "name": name}))

    def find(self, *tokens):
        return body(self.api.post("/v1/classes/find", json={"code": self.code, "tokens": tokens}))

    def act(self, kind, key=None, **details):
        headers = self.teacher | ({"Idempotency-Key": key} if key else {})
        return self.api.post(
            f"{self.path}/actions", json={"type": kind, **details}, headers=headers
        )

    def place_of(self, name):
        """The table and seat, as an action takes them."""
        [place] = (
            {"table": number, "seat": player["seat"]}
            for number, table in enumerate(self.view()["tables"])
            for player in table["players"]
            if player["name"] == name and not player["gone"]
        )
        return place

    def view(self):
        return body(self.api.get(self.path, headers=self.teacher))

    def report(self):
        return body(self.api.get(f"{self.path}/report", headers=self.teacher))

    def movers(self):
        views = ((pupil, pupil.view()) for pupil in self.pupils.values())
        return [pupil for pupil, view in views if view["turn"] == view["seat"]]
