// Pausing a game, and what stands in for the buttons meanwhile.

import { button, h } from "../lib/dom.js";
import { isOpen, send } from "./interventions.js";

/** @import { Connection } from "./connection.js" */
/** @import { Remarks } from "./remarks.js" */

/** At hand for the host of a game against the clock. @param {Connection} connection @param {Remarks} remarks */
export function pauseButton(connection, remarks) {
  const { minutes, turn_seconds: seconds } = connection.view.rules;
  if (!minutes && !seconds) return null;
  const pause = () => remarks.attempt(() => send(connection, { type: "pause" }));
  const control = button("Pause", pause, { class: "button hide" });
  connection.watch(() => {
    control.hidden = !isOpen(connection.view, "pause");
  });
  return control;
}

/** @param {Connection} connection @param {Remarks} remarks */
export function pausePanel(connection, remarks) {
  const { view } = connection;
  const resume = () => remarks.attempt(() => send(connection, { type: "resume" }));
  return h(
    "section",
    { class: "handover", "aria-label": "Pause" },
    h("h2", {}, `${view.in_class ? "The teacher has paused the game" : "The game is paused"}.`),
    isOpen(view, "resume")
      ? button("Resume", resume, { class: "button primary" })
      : h("p", {}, "It will go on from where it stopped."),
  );
}
