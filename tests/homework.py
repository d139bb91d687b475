"""Sets and does homework, through a test client or a real server alike."""

from tests.classes import Lesson, across
from tests.helpers import bearer
from tests.tables import body

NITRATE, OXIDE, WATER = "calcium nitrate", "sodium oxide", "water"
RIGHT = {NITRATE: "Ca N O O O N O O O", OXIDE: "Na Na O", WATER: "H H O"}


class Worker:
    """A pupil. Puzzles are named by their substance, since each pupil has their own order."""

    def __init__(self, api, admission):
        self.api, self.token = api, admission["token"]
        self.path, self.headers = f"/v1/homework/{admission['id']}", bearer(self.token)

    def look(self):
        return self.api.get(self.path, headers=self.headers)

    def view(self):
        return body(self.look())

    def place_of(self, name):
        return [each["task"] for each in self.view()["puzzles"]].index(f"Make {name}.")

    def puzzle(self, name):
        return self.api.get(f"{self.path}/puzzle?place={self.place_of(name)}", headers=self.headers)

    def send(self, place, placements, key=None, **more):
        headers = self.headers | ({"Idempotency-Key": key} if key else {})
        attempt = {"place": place, "placements": placements, **more}
        return self.api.post(f"{self.path}/attempts", json=attempt, headers=headers)

    def lay(self, name, tiles=None, key=None, **more):
        """By default the right answer. No tiles ask for help."""
        tiles = RIGHT[name] if tiles is None else tiles
        return self.send(self.place_of(name), across(tiles.split()), key, **more)


class Homework(Lesson):
    def __init__(self, api, names=(), substances=tuple(RIGHT), made=None, **request):
        if not made and not request:
            own = body(api.post("/v1/puzzles", json={"text": "\n".join(substances)}))["items"]
            request = {"puzzles": [each["puzzle"]["id"] for each in own]}
        made = made or body(api.post("/v1/homework", json={"title": "9B", **request}), 201)
        self.api, self.code, self.path = api, made["code"], f"/v1/classes/{made['id']}"
        self.id, self.teacher = made["id"], bearer(made["token"])
        self.pupils = {name: self.join(name) for name in names}

    def join(self, name):
        return Worker(self.api, body(self.ask_to_join(name)))

    def come_back(self, passcode):
        return self.api.post("/v1/homework/return", json={"code": self.code, "passcode": passcode})

    def work(self):
        return self.report()["homework"]

    def tasks(self):
        return self.view()["homework"]["tasks"]
