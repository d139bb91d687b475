"""One person at WebKit. Controls are found by their words, and pressed with the pointer."""

from selenium.common.exceptions import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
    TimeoutException,
)
from selenium.webdriver import ActionChains
from selenium.webdriver.support.wait import WebDriverWait

IPAD, PHONE = (810, 1010), (375, 640)
_PATIENCE_S = 60
_REDRAWN = (
    StaleElementReferenceException,
    ElementClickInterceptedException,
    ElementNotInteractableException,
)
# WebKit's driver gives no console, so the page keeps a list. A refusal by the API is no mishap.
_WATCH = """
  window.mishaps = [];
  console.error = (error) => mishaps.push(String(error));
  const note = (type, describe) => addEventListener(type, (e) => mishaps.push(describe(e)), true);
  note("error", (e) => e.message ?? `Not loaded: ${e.target.src}`);
  note("unhandledrejection", (e) => String(e.reason));
  note("securitypolicyviolation", (e) => `${e.violatedDirective} forbids ${e.blockedURI}`);
"""
_FIND = """
  const [selector, words] = arguments;
  return [...document.querySelectorAll(selector)]
    .filter((each) => each.getClientRects().length)
    .filter((each) => each.textContent.replace(/\\s+/g, " ").includes(words));
"""


class Visitor:
    def __init__(self, driver, site):
        self.driver, self.site, self._earlier = driver, site, []

    def arrive(self, size):
        """With nothing stored."""
        self.driver.get(f"{self.site}/healthz")
        self.run("localStorage.clear(); sessionStorage.clear()")
        width, height = size
        self.driver.set_window_rect(0, 0, width, height + 30)  # for the browser's own bar
        self.until(lambda: self.run("return innerWidth") == width, f"a window {width} px wide")
        self._load()

    def _load(self):
        """An empty page comes first, so that the watch is set before any real page is built.

        An error earlier than that, as the modules load, keeps even this page from showing.
        """
        self.driver.get(f"{self.site}/#/nowhere")
        self.find("h1", "No such page")
        self.run(_WATCH)

    def come_back(self):
        """Leaves the site and opens the same address again, so only what was stored is kept."""
        route, self._earlier = self.run("return location.hash.slice(1)"), self.mishaps()
        self.driver.get(f"{self.site}/healthz")
        self._load()
        self.open(route)

    def mishaps(self):
        return self._earlier + self.run("return mishaps")

    def run(self, script, *arguments):
        return self.driver.execute_script(script, *arguments)

    def until(self, condition, what):
        try:
            return WebDriverWait(self.driver, _PATIENCE_S, 0.05, _REDRAWN).until(
                lambda _: condition()
            )
        except TimeoutException:
            page = self.run("return [window.mishaps, document.body.innerText]")
            raise AssertionError(f"Never came: {what}. The page has {page}") from None

    def open(self, route):
        self.run("location.hash = arguments[0]", route)

    def all(self, selector, words=""):
        return self.run(_FIND, selector, words)

    def find(self, selector, words=""):
        return self.until(lambda: self.all(selector, words), f"{selector} {words}")[0]

    def texts(self, selector):
        script = "return [...document.querySelectorAll(arguments[0])].map((e) => e.textContent)"
        return self.run(script, selector)

    def expect(self, selector, texts):
        self.until(lambda: self.texts(selector) == texts, f"{selector} with {texts}")

    def press(self, words, selector=":is(button, a, summary, label)"):
        """Waits while the control is held against a double tap, as a person would."""

        def pressed():
            ready = self.all(f"{selector}:not(:disabled, [aria-disabled])", words)
            if ready:
                ready[0].click()
            return ready

        self.until(pressed, f"{selector} {words} to press")

    def field(self, label):
        return self.run("return arguments[0].control", self.find("label", label))

    def fill(self, label, text):
        field = self.field(label)
        field.clear()
        field.send_keys(text)

    def drag(self, source, target):
        """By selectors. The places are read in one step, so a redraw can't come between."""
        self.find(source)
        script = """return [...arguments].map((selector) => {
          const box = document.querySelector(selector).getBoundingClientRect();
          return [box.x + box.width / 2, box.y + box.height / 2].map(Math.round);
        })"""
        start, end = self.run(script, source, target)
        actions = ActionChains(self.driver, duration=0)
        pointer = actions.w3c_actions.pointer_action
        pointer.move_to_location(*start).pointer_down().move_to_location(*end).pointer_up()
        actions.perform()

    def see_picture(self, selector):
        script = "return document.querySelector(arguments[0])?.naturalWidth"
        self.until(lambda: self.run(script, selector), f"a picture in {selector}")

    def fits(self):
        return self.run("return document.documentElement.scrollWidth <= innerWidth")
