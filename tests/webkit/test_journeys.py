"""The main journeys in WebKit."""

import json
from importlib.util import find_spec

import pytest

from molscrabble import Referee
from tests.browser.deals import seeds
from tests.classes import Lesson
from tests.homework import WATER, Homework
from tests.needs import need
from tests.tables import body

need(find_spec("selenium"), "selenium")

from selenium.webdriver import Keys  # noqa: E402
from selenium.webdriver.support.select import Select  # noqa: E402

from tests.webkit.browser import DRIVER, MINI_BROWSER, XVFB, webkit  # noqa: E402
from tests.webkit.visitor import IPAD, PHONE, Visitor  # noqa: E402

LAID, PLAYED = ".board .laid .tile-symbol", ".board .square:not(.laid) .tile-symbol"
GAP_IN_FIELDSETS = """return Math.max(...[...document.querySelectorAll("fieldset")].map((each) =>
    each.getBoundingClientRect().bottom - each.lastChild.getBoundingClientRect().bottom))"""


@pytest.fixture(scope="module")
def driver(tmp_path_factory):
    need(DRIVER and MINI_BROWSER and XVFB, "WebKit (webkit2gtk-driver and xvfb)")
    with webkit(tmp_path_factory.mktemp("webkit")) as running:
        yield running


@pytest.fixture
def visitor(driver, server):
    visitor = Visitor(driver, server.url)
    yield visitor
    assert visitor.mishaps() == []


def square(row, col):
    return f'.square[data-row="{row}"][data-col="{col}"]'


def tap_out(visitor, faces):
    for face in faces:
        visitor.press(face, f'.piles button:has([data-symbol="{face}"])')


def test_a_lookup_shows_its_sketch_and_enlarges_it(visitor):
    visitor.arrive(PHONE)
    visitor.press("Look up")
    visitor.fill("Formula or name", "ethanol" + Keys.ENTER)
    visitor.find("article h2", "ethanol")
    visitor.find("article", "46.07 g/mol")
    visitor.see_picture("article .sketch")
    visitor.find(".viewer", "Ways to bond: 1 of 2")
    assert visitor.fits()

    visitor.press("", ".enlarge")
    visitor.press("Lone pairs", "dialog button")
    visitor.see_picture('dialog .sketch[src$="lewis"]')
    assert visitor.find("dialog").rect["height"] < 0.8 * PHONE[1]  # no taller than its contents
    visitor.press("Close", "dialog button")
    visitor.expect("dialog", [])


def test_tiles_are_dragged_tapped_and_played_and_the_bot_replies_by_the_stream(visitor):
    table = {"kind": "online", "players": [{"name": "Ada"}, {"bot": "hard"}]}
    visitor.arrive(IPAD)
    visitor.open("/")
    visitor.press("New game")
    visitor.press("Online table")
    visitor.fill("Your name", "Ada")
    Select(visitor.field("Player 2")).select_by_visible_text("Hard bot")
    visitor.press("Variants and options")
    visitor.fill("Deal number", str(next(seeds(table, "H H O"))))
    # The page also asks for the game every 30 s. Without that, only the stream can bring the reply.
    visitor.run("""
      const later = setTimeout;
      window.setTimeout = (task, delay) => (delay >= 30000 ? 0 : later(task, delay));
      window.heard = 0;
      window.EventSource = class extends EventSource {
        constructor(url) {
          super(url);
          this.addEventListener("message", (event) => (heard = Number(event.lastEventId)));
        }
      };
    """)
    visitor.press("Start the game")
    visitor.find("h1", "Your turn")

    visitor.drag('.rack [data-symbol="H"]', square(7, 7))
    visitor.expect(LAID, ["H"])
    for col, face in ((8, "H"), (9, "O")):
        visitor.press("", f'.rack [data-symbol="{face}"]')
        visitor.press("", square(7, col))
        visitor.find(f"{square(7, col)}.laid", face)
    visitor.find('[aria-label="Verdict"]', "water")
    assert visitor.fits()
    before = visitor.run("return heard")
    visitor.press("Play", "button")
    visitor.until(lambda: len(visitor.texts(PLAYED)) > 3, "the bot's tiles")
    visitor.until(lambda: visitor.run("return heard") >= before + 2, "both moves on the stream")
    visitor.find("h1", "Your turn")

    board, rack = visitor.texts(PLAYED), visitor.texts(".rack .tile-symbol")
    assert len(rack) == 7
    visitor.come_back()
    visitor.expect(PLAYED, board)
    visitor.expect(".rack .tile-symbol", rack)


def test_a_pupil_joins_a_class_and_the_teacher_starts_it(visitor, server):
    lesson = Lesson(server, ["Ben"], tables=1)
    visitor.arrive(IPAD)
    visitor.open("/")
    visitor.fill("class or table code", lesson.code.lower() + Keys.ENTER)
    visitor.fill("Your first name", "Ada")
    visitor.press("Join the class")
    visitor.find("h1", "Waiting for the teacher")
    body(lesson.act("start"))
    visitor.until(lambda: len(visitor.texts(".rack .tile")) == 7, "a rack")
    visitor.find(".scoreboard", "Ben")
    assert visitor.fits()


def test_a_puzzle_is_missed_and_then_solved(visitor):
    visitor.arrive(PHONE)
    practice = json.dumps({"seed": "kept", "count": 1, "done": [], "last": None})
    visitor.run("localStorage['molscrabble:practice/molecules'] = arguments[0]", practice)
    visitor.open("/")
    visitor.press("Molecules")
    task = visitor.find(".solver > h2", "Make ").text
    faces = list(Referee().look_up(task.removeprefix("Make ").removesuffix(".")).tiles)

    tap_out(visitor, faces[:-1])
    visitor.press("Check")
    visitor.find(".advice p")
    tap_out(visitor, faces[-1:])
    visitor.expect(".tray .tile-symbol", faces)
    assert visitor.fits()
    visitor.press("Check")
    visitor.find(".ending", "Solved")
    visitor.see_picture(".ending .sketch")
    visitor.press("See how you did")
    visitor.find("h2", "You solved 1 of 1")


def test_homework_is_done_and_reaches_the_teacher(visitor, server):
    homework = Homework(server, substances=[WATER])
    visitor.arrive(PHONE)
    visitor.open(f"/join/{homework.code}")
    visitor.press("Mine, or my family's")
    visitor.fill("Your first name", "Ada")
    visitor.press("Start", "button")
    visitor.press("Make water.")
    visitor.fill("Or type the formula", "H2O")
    visitor.expect(".tray .tile-symbol", ["H", "H", "O"])
    visitor.press("Check")
    visitor.press("See how you did")
    visitor.find("main", "You solved 1 of 1")
    assert visitor.fits()
    [pupil] = homework.work()["pupils"]
    assert (pupil["name"], pupil["totals"]["first_time"]) == ("Ada", 1)


def test_the_names_fit_the_tiles_in_a_small_preview_of_the_box(visitor):
    visitor.arrive(PHONE)
    visitor.open("/box?parts=tiles")
    name = visitor.find(".tile-name", "hydrogen")
    widths = (
        "return [arguments[0], arguments[0].parentNode].map((e) => e.getBoundingClientRect().width)"
    )
    of_name, of_tile = visitor.run(widths, name)
    assert of_name < of_tile < 40
    assert visitor.fits()


def test_a_form_has_no_gaps_under_its_choices(visitor):
    visitor.arrive(PHONE)
    visitor.open("/teach")
    visitor.find("legend", "Mode")
    assert visitor.run(GAP_IN_FIELDSETS) < 2


def test_a_script_error_is_noticed(driver, server):
    visitor = Visitor(driver, server.url)
    visitor.arrive(PHONE)
    visitor.run("Array.prototype.flat = undefined")  # as if WebKit lacked it
    visitor.open("/guide")
    visitor.until(lambda: len(visitor.mishaps()) == 2, "a logged error, and then a rejection")
    visitor.run("setTimeout(() => [].flat())")
    visitor.until(lambda: len(visitor.mishaps()) == 3, "an uncaught error")
