// A pupil's table before the teacher starts it.

import { h, refill, setTitle } from "../lib/dom.js";
import { tableName } from "../lib/words.js";
import { rulesLine } from "../table/about.js";
import { playerName } from "../table/players.js";

/**
 * @param {import("../table/connection.js").Connection} connection
 * @param {import("../api/types.js").Rules} rules
 */
export function waitingRoom(connection, rules) {
  setTitle("Waiting for the teacher");
  const seats = h("ol", { class: "card ruled", "aria-label": "Seats", "aria-live": "polite" });
  connection.watch(() => {
    const { view, sharers } = connection;
    const mark = h("span", {}, sharers.length > 1 ? "(this device)" : "(you)");
    const items = view.players.map(({ open }, seat) =>
      open
        ? h("li", { class: "who vacant" }, "Open seat")
        : h(
            "li",
            { class: "who" },
            playerName(view, seat),
            sharers.includes(seat) && mark.cloneNode(true),
          ),
    );
    refill(seats, items);
  });
  const note = h("p");
  connection.health.watch(() => {
    const again = h("a", { href: "#/" }, "Join again with the class's code");
    refill(
      note,
      connection.token ? "Keep this page open. The game appears here when it starts." : again,
    );
  });
  const { classroom } = connection.view;
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, "Waiting for the teacher"),
    classroom &&
      h(
        "p",
        { class: "lead" },
        h("bdi", {}, classroom.title),
        " · ",
        h("b", {}, tableName(classroom.table)),
      ),
    note,
    seats,
    h("p", { class: "quiet" }, rulesLine(connection.view, rules)),
    h("a", { href: "#/guide", target: "_blank" }, "How to play"),
  );
}
