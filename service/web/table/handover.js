// Between turns on a shared device. No rack is on the page until its player asks for it.

import { button, h } from "../lib/dom.js";
import { lonePlayer } from "./turn.js";

/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export const isHandover = ({ view: { kind, rack, turn, players }, token, sharers }) =>
  Boolean(token) &&
  !rack &&
  turn !== null &&
  !players[turn].bot &&
  (kind === "pass_and_play" || sharers.includes(turn));

/**
 * Its button lies where the rack does, so that a second tap on Play misses it, however late.
 * @param {Connection} connection @param {import("./remarks.js").Remarks} remarks
 */
export function handover(connection, remarks) {
  const { players, turn, clock } = connection.view;
  const name = () => h("bdi", {}, players[turn ?? 0].name);
  const reveal = () => remarks.attempt(() => connection.reveal());
  return h(
    "section",
    { class: "handover", "aria-label": "Hand-over" },
    h("h2", {}, "Pass the device to ", name(), clock && !clock.running && ". The clock waits."),
    button(h("span", {}, "I am ", name(), ": show my tiles"), reveal, { class: "button primary" }),
  );
}

/** Brings the hand-over back, for a rack that was shown too soon. @param {Connection} connection */
export function hideButton(connection) {
  const control = button("Hide tiles", () => connection.conceal(), { class: "button hide" });
  connection.watch(() => {
    const { view } = connection;
    control.hidden = !connection.isShared || !view.rack || lonePlayer(view) !== null;
  });
  return control;
}
