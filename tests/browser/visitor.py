"""One person at one browser. They act through the page; the API only deals and advises."""

import re
from pathlib import Path

import requests
from playwright.sync_api import expect

from tests.browser.deals import seeds

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
LAPTOP = {"viewport": {"width": 1366, "height": 700}}
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}
SMALL_PHONE = PHONE | {"viewport": {"width": 360, "height": 560}}
MARKUP = "<img src=x onerror=alert(1)>"
PAIR = [{"name": "Ada"}, {"name": "Ben"}]
_TRUE_OF_WATER = re.compile(r"^(water|2|bent|\+1)$")  # whichever question is asked


class Visitor:
    def __init__(self, page, site):
        self.page, self.site = page, site
        self.mishaps = []
        page.on("pageerror", lambda error: self.mishaps.append(error.stack))
        page.on("dialog", lambda dialog: self.mishaps.append(f"alert({dialog.message})"))
        page.on("console", self._read_console)
        page.on("request", self._check_address)

        self.heading = page.get_by_role("heading", level=1)
        self.dialog = page.get_by_role("dialog")
        self.errors = page.locator(".error:not(:empty)")
        self.verdict = page.get_by_role("status", name="Verdict")
        self.rack = page.get_by_role("group", name="Your rack").locator(".tile-symbol")
        self.hand_over = page.get_by_role("region", name="Hand-over")
        self.slider = page.locator(".slider")
        self.recent = page.locator(".recent")
        self.answers = page.locator(".answers").get_by_role("button")
        self.right_answer = self.answers.and_(page.get_by_role("button", name=_TRUE_OF_WATER))
        wrong = page.get_by_role("button", name=re.compile(f"^(?!{_TRUE_OF_WATER.pattern})"))
        self.wrong_answer = self.answers.and_(wrong).first
        self.laid = page.locator(".board .laid .tile-symbol")
        self.played = page.locator(".board .square:not(.laid) .tile-symbol")

    def _read_console(self, message):
        """Breaches of the Content-Security-Policy show here. A refusal by the API is no mishap."""
        if message.type == "error" and "/v1/" not in message.location["url"]:
            self.mishaps.append(message.text)

    def _check_address(self, request):
        if not request.url.startswith((f"{self.site}/", "data:")):
            self.mishaps.append(f"A request left the site: {request.url}")

    def api(self, path, body=None, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        method = "GET" if body is None else "POST"
        url = f"{self.site}/v1/{path}"
        response = requests.request(method, url, json=body, headers=headers, timeout=30)
        assert response.ok, response.text
        return response.json()

    def open(self, route):
        self.page.goto(f"{self.site}/#{route}")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).click()

    def confirm(self, name):
        self.dialog.get_by_role("button", name=name, exact=True).click()

    def pass_turn(self):
        self.press("Pass")
        self.confirm("Pass")

    def tab(self, name):
        self.page.get_by_role("tab", name=name).click()
        return self.page.get_by_role("tabpanel", name=name)

    def square(self, row, col):
        return self.page.locator(f'.square[data-row="{row}"][data-col="{col}"]')

    def tile(self, face):
        return self.page.locator(f'.rack button:has([data-symbol="{face}"])').first

    def sit_down(self, holding="", kind="solitaire", players=PAIR[:1], but_no="", **rules):
        """At the first seeded table where seat 0 starts and holds these tiles, whatever the box.

        The rest of the rack has none of `but_no`.
        """
        table = {"kind": kind, "players": players, **rules}
        game = self.api("games", table | {"seed": next(seeds(table, holding, but_no))})
        self.open(f"/seat/{game['id']}/{game['token']}")
        expect(self.page).to_have_url(re.compile(f"#/table/{game['id']}$"))
        expect(self.heading).to_be_visible()
        return game

    def reveal(self, name):
        self.page.get_by_role("slider", name=f"I am {name}: slide to show my tiles").press("End")
        expect(self.rack.first).to_be_visible()

    def view(self):
        """A spectator's view of the table that is open."""
        return self.api(f"games/{self.page.url.rpartition('/')[2]}")

    def type_at(self, row, col, text):
        self.square(row, col).click()
        self.page.keyboard.type(text)
        expect(self.page.locator(".typing")).to_be_empty()

    def best_play(self):
        view = self.view()
        position = {"board": view["board"], "mode": view["rules"]["mode"], "limit": 1}
        plays = self.api("hints", position | {"rack": self.rack.all_text_contents()})["plays"]
        return plays[0] if plays else None

    def lay(self, play):
        """By keyboard, from the play's first square and through the tiles on its way."""
        first, *_, last = play["placements"] * 2
        self.square(first["row"], first["col"]).click()
        if first["row"] != last["row"]:
            self.page.keyboard.press("Space")
        rows, cols = (range(first[axis], last[axis] + 1) for axis in ("row", "col"))
        lying = [tile | {"wild": False} for tile in self.view()["board"]]
        way = [tile for tile in lying if tile["row"] in rows and tile["col"] in cols]
        for tile in sorted(way + play["placements"], key=lambda tile: (tile["row"], tile["col"])):
            self.page.keyboard.type("?" if tile["wild"] else tile["symbol"])
            if tile["wild"]:
                self.dialog.get_by_label("Symbol or name").fill(tile["symbol"])
                self.page.keyboard.press("Enter")
        expect(self.laid).to_have_text([tile["symbol"] for tile in play["placements"]])

    def make(self, play):
        before = self.played.count()
        self.lay(play)
        self.page.keyboard.press("Enter")
        expect(self.played).to_have_count(before + len(play["placements"]))

    def delay(self, pattern):
        """Holds up the next such request. Gives a function that waits for its route."""
        routes = []
        self.page.route(
            pattern, lambda route: route.continue_() if routes else routes.append(route)
        )

        def held():
            while not routes:
                self.page.evaluate("0")
            return routes[0]

        return held

    def violations(self):
        """What axe-core rates as serious or worse on the screen as it stands."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text())
        found = self.page.evaluate(
            "axe.run({resultTypes: ['violations'], preload: false}).then((run) => run.violations)"
        )
        return [
            f"{violation['id']}: {node['html'][:150]}"
            for violation in found
            if violation["impact"] in ("serious", "critical")
            for node in violation["nodes"]
        ]
