"""Presses by position, as a hand does, with the page's clock under the test's control."""

import time


class Finger:
    """Make it before the page opens. Time then passes in the page only by `wait`."""

    def __init__(self, visitor, device):
        self.page = visitor.page
        self._press = self.page.touchscreen.tap if "has_touch" in device else self.page.mouse.click
        self._open, self._spot = set(), None
        self.moves = []
        self.page.clock.install()
        self.page.clock.pause_at(time.time() + 3600)
        self.page.on("request", self._note)
        self.page.on("requestfinished", lambda request: self._open.discard(request))
        self.page.on("requestfailed", lambda request: self._open.discard(request))

    def _note(self, request):
        if request.resource_type == "fetch":
            self._open.add(request)
        if request.url.endswith("/moves"):
            self.moves.append(request.post_data_json["type"])

    def settle(self):
        """Until the page has its answers. A request of ours flushes out any that it has begun."""
        while True:
            self.page.evaluate("fetch('healthz').then((answer) => answer.text())")
            if all(request.url.endswith("/healthz") for request in self._open):
                return

    def wait(self, milliseconds):
        self.page.clock.run_for(milliseconds)

    def tap(self, target, across=0.5):
        """A deliberate press, after a pause for thought."""
        target.wait_for()
        self.wait(1500)
        box = target.bounding_box()
        self._spot = box["x"] + box["width"] * across, box["y"] + box["height"] / 2
        self.again(0)

    def slide(self, target):
        """From one end to the other, and there the finger stays."""
        target.wait_for()
        box = target.bounding_box()
        self._spot = box["x"] + box["width"] - 20, box["y"] + box["height"] / 2
        self.page.mouse.move(box["x"] + 20, self._spot[1])
        self.page.mouse.down()
        self.page.mouse.move(*self._spot)
        self.page.mouse.up()
        self.settle()

    def again(self, gap):
        """The same spot, so long after the screen has answered the last press."""
        self.wait(gap)
        self._press(*self._spot)
        self.settle()
