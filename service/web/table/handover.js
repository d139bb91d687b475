// Between turns of pass-and-play. No rack is on the page: the server sends one only when asked.

import { button, h } from "../lib/dom.js";
import { errorLine, guarded } from "../parts/form.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export const isHandover = ({ view: { kind, rack, turn, players }, token }) =>
  kind === "pass_and_play" && Boolean(token) && !rack && turn !== null && !players[turn].bot;

/** @param {Connection} connection */
export function handover(connection) {
  const { players, turn, clock } = connection.view;
  const name = () => h("bdi", {}, players[turn ?? 0].name);
  const error = errorLine();
  // The button appears where Play was, so the second half of a double click must not count.
  const reveal = guarded(error, async (/** @type {MouseEvent} */ click) => {
    if (click.detail < 2) await connection.reveal();
  });
  return h(
    "section",
    { class: "card stack handover", "aria-label": "Hand-over" },
    h("h2", {}, "Pass the device to ", name()),
    h("p", {}, "The rack stays hidden until then.", clock && !clock.running && " The clock waits."),
    button(h("span", {}, "I am ", name(), ": show my tiles"), reveal, { class: "button primary" }),
    error,
  );
}
