// Between turns on a shared device. No rack is on the page until its player asks for it.

import { button, h } from "../lib/dom.js";
import { slider } from "./slider.js";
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
 * It can appear under a finger that is still tapping, so it has nothing that a tap can press.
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
    slider(["I am ", name(), ": slide to show my tiles"], reveal),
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
