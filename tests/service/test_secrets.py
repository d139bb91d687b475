"""Whatever people do at hosted tables, nobody sees another's rack or a live seed, or usurps a host.

tests/game/test_any_game.py holds one game's views to this. Here are the rights and the routes.
"""

from collections import Counter
from unittest.mock import patch

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from service.storage.tokens import AWAY_SECONDS
from tests.classes import Lesson
from tests.helpers import bearer
from tests.tables import Table, body, swap

NAMES = ("Ada", "Ben", "Cy", "Di")
SEED = 918273645546372819  # too long to turn up in an answer by chance
chances = st.randoms(use_true_random=True)


class Room(RuleBasedStateMachine):
    """`people` has each token's owner, `hosts` those with a right to host, and `ids` the games."""

    api = seen = later = None

    def game(self, game_id):
        return self.api.services.hosting.open(game_id).game

    def post(self, game_id, route, token, **request):
        answer = self.api.post(f"/v1/games/{game_id}/{route}", json=request, headers=bearer(token))
        assert answer.status_code < 500
        self.seen[request.get("type", route)] += answer.status_code == 200
        return answer.json if answer.status_code == 200 else None

    def views(self, game_id):
        for token in self.people:
            answer = self.api.get(f"/v1/games/{game_id}", headers=bearer(token))
            if answer.status_code == 200:
                yield token, answer.json

    @rule(chance=chances, resigns=st.booleans())
    def move(self, chance, resigns):
        game_id = chance.choice(self.ids)
        for token, view in self.views(game_id):
            if "exchange" in view["actions"]:
                move = {"type": "resign"} if resigns else swap(view)
                self.post(game_id, "moves", token, version=view["version"], **move)
                return

    @invariant()
    def nobody_learns_a_secret(self):
        games = {game_id: self.game(game_id) for game_id in self.ids}
        live = {game.setup.seed for game in games.values() if self.is_live(game)}
        for game_id, game in games.items():
            watched = body(self.api.get(f"/v1/games/{game_id}"))
            for token, view in ((None, watched), *self.views(game_id)):
                seat, owner = view["seat"], self.people.get(token)
                if view["rack"] is not None:
                    assert view["players"][seat]["name"] == owner
                    assert view["rack"] == list(game.seats[seat].rack)
                assert not view["host"] or owner in self.hosts
                if game.setup.seed in live and view["result"]:
                    self.seen["withheld"] += 1
                    assert not any(sums["rack"] for sums in view["result"]["scores"])
                self.seen["seen paused"] += view["paused"]
            record = self.api.get(f"/v1/games/{game_id}/record")
            assert not any(seed in record.text for seed in live)

    def is_live(self, game):
        return not game.result and any(not game.seats[seat].gone for seat in game.people)


class TablesWithRematches(Room):
    @initialize()
    def sit_down(self):
        table = Table(
            self.api, players=[{"name": "Ada"}, {"open": True}, {"open": True}], seed=SEED
        )
        table.tokens += [table.join(name)["token"] for name in NAMES[1:3]]
        self.people = dict(zip(table.tokens, NAMES, strict=False))
        self.ids, self.hosts, self.removed = [table.view()["id"]], {"Ada"}, set()

    @rule(chance=chances)
    def intervene(self, chance):
        """Everyone tries whatever is open to anyone."""
        game_id = self.ids[-1]
        views = list(self.views(game_id))
        if offers := [offer for _, view in views for offer in view["interventions"]]:
            kind = chance.choice(sorted({offer["type"] for offer in offers}))
            offer = chance.choice([offer for offer in offers if offer["type"] == kind])
            for token, view in views[::-1]:
                if self.post(game_id, "interventions", token, **offer):
                    assert view["host"] or offer["seat"] == view["seat"]
                    if kind == "remove":
                        self.removed.add(view["players"][offer["seat"]]["name"])
                    return

    @rule(chance=chances, is_long=st.booleans())
    def reach_for_the_hosts_rights(self, chance, is_long):
        token, view = chance.choice(list(self.views(self.ids[-1])))
        self.later(AWAY_SECONDS + 1 if is_long else AWAY_SECONDS / 2)
        if self.post(view["id"], "interventions", token, type="host", seat=view["seat"] or 0):
            assert is_long and self.people[token] not in self.removed
            self.hosts.add(self.people[token])

    @precondition(lambda self: self.game(self.ids[-1]).result)
    @rule(chance=chances)
    def play_again(self, chance):
        old = self.ids[-1]
        seed = f"{chance.getrandbits(128):032x}"
        for token in chance.sample(list(self.people), 3):
            with patch("service.tables.rematches.new_seed", return_value=seed):
                new = self.post(old, "rematch/join", token)
            if new and new["id"] not in self.ids:
                self.ids = [old, new["id"]]
        if self.ids[-1] != old:
            new = self.game(self.ids[-1])
            assert not self.removed & {new.seats[seat].sitter.name for seat in new.people}


class ClassWithTheSameRacks(Room):
    @initialize()
    def sit_down(self):
        self.lesson = Lesson(self.api, NAMES, same_racks=True, seed=SEED)
        self.ids = [table["id"] for table in body(self.lesson.act("start"))["tables"]]
        self.people = {pupil.token: name for name, pupil in self.lesson.pupils.items()}
        self.people[self.lesson.teacher["Authorization"].split()[1]] = "the teacher"
        self.hosts = {"the teacher"}

    @rule(kind=st.sampled_from(["pause", "resume", "move", "swap", "remove"]), chance=chances)
    def act(self, kind, chance):
        table = chance.randrange(2)
        seat = {"table": table, "seat": chance.randrange(2)}
        details = {
            "remove": seat,
            "move": seat | {"to": 1 - table},
            "swap": seat | {"to": 1 - table, "to_seat": chance.randrange(2)},
        }
        answer = self.lesson.act(kind, **details.get(kind, {}))
        assert answer.status_code < 500 and '"rack"' not in answer.text
        self.seen[kind] += answer.status_code == 200


def explore(machine, make_client, later):
    machine.api, machine.seen = make_client(table_limit=10_000), Counter()
    machine.later = staticmethod(later)
    run_state_machine_as_test(machine, settings=settings(max_examples=12, stateful_step_count=12))
    return machine.seen


def test_secrets_and_rights_hold_through_pauses_and_rematches(make_client, later):
    seen = explore(TablesWithRematches, make_client, later)
    assert all(seen[each] for each in ("seen paused", "remove", "host")), seen
    assert seen["rematch/join"], seen


def test_secrets_hold_in_a_class_with_the_same_racks(make_client, later):
    seen = explore(ClassWithTheSameRacks, make_client, later)
    assert all(seen[each] for each in ("seen paused", "withheld", "swap")), seen
