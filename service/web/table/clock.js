// Speed Lab's countdown. The server's clock decides; this one only shows it.

import { announce, h } from "../lib/dom.js";

const WARNING_SECONDS = 10;
const TICK_MS = 250;

/** @param {import("./connection.js").Connection} connection */
export function clock(connection) {
  const element = h("span", { class: "clock", role: "timer", "aria-label": "Time left" });

  function tick() {
    const { clock: given, turn, seat } = connection.view;
    element.hidden = !given;
    if (!given) return;
    const elapsed = given.running ? (performance.now() - connection.received) / 1000 : 0;
    const left = Math.max(0, Math.ceil(given.seconds_left - elapsed));
    const isLate = left <= WARNING_SECONDS;
    if (isLate && turn === seat && !element.classList.contains("late")) {
      announce(`${left} seconds left.`);
    }
    element.classList.toggle("late", isLate);
    element.textContent = given.running ? `${left} s` : "Paused";
  }

  connection.watch(tick);
  if (connection.view.clock) {
    const timer = setInterval(tick, TICK_MS);
    connection.signal.addEventListener("abort", () => clearInterval(timer));
  }
  return element;
}
