// The turn clock and the game's limit. The server's clock decides; these only show it.

import { announce, h, refill } from "../lib/dom.js";

/** @import { Connection } from "./connection.js" */

const WARNING_SECONDS = 10;
const TICK_MS = 250;
const DOUBT_MS = 2000;
// Out of contact, nobody can tell whether the server is down and its clock stands still.
const UNKNOWN = "–";

/** @param {number} seconds */
const minutesAndSeconds = (seconds) =>
  `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;

/** @param {Connection} connection @param {number} seconds When the view came. @param {boolean} runs */
const left = ({ received }, seconds, runs) =>
  Math.max(0, Math.ceil(seconds - (runs ? Math.max(0, Date.now() - received) / 1000 : 0)));

/**
 * Draws often. It asks the server again after this device has slept or had its clock set, and
 * while `draw` says that time is up, since the server may have slept.
 * @param {Connection} connection @param {() => boolean} draw
 */
function keepTime(connection, draw) {
  let [ticked, asked] = [Date.now(), 0];
  const timer = setInterval(() => {
    const hasJumped = Math.abs(Date.now() - ticked) > DOUBT_MS;
    ticked = Date.now();
    const isOverdue = draw() && ticked - asked > DOUBT_MS;
    if (document.hidden || !(hasJumped || isOverdue)) return;
    asked = ticked;
    connection.refresh();
  }, TICK_MS);
  connection.signal.addEventListener("abort", () => clearInterval(timer));
  connection.watch(draw);
}

/** @param {Connection} connection */
export function clock(connection) {
  if (!connection.view.rules.turn_seconds) return null;
  const element = h("span", { class: "clock", role: "timer", "aria-label": "Time left" });
  keepTime(connection, () => {
    const { clock: given, turn, seat } = connection.view;
    element.hidden = !given;
    if (!given) return false;
    const seconds = left(connection, given.seconds_left, given.running);
    const isLate = given.running && !connection.failure && seconds <= WARNING_SECONDS;
    if (isLate && turn === seat && !element.classList.contains("late")) {
      announce(`${seconds} seconds left.`);
    }
    element.classList.toggle("late", isLate);
    element.classList.toggle("stopped", !given.running);
    const reading = seconds > 99 ? minutesAndSeconds(seconds) : `${seconds} s`;
    element.textContent = connection.failure ? UNKNOWN : reading;
    return given.running && !seconds;
  });
  return element;
}

/** The scoreboard's cells for how much of the game is left. @param {Connection} connection */
export function limits(connection) {
  const { rounds, minutes } = connection.view.rules;
  const [round, time] = [h("b", { class: "score" }), h("b", { class: "score", role: "timer" })];
  /** @param {string} name @param {HTMLElement} value */
  const cell = (name, value) =>
    h("li", { class: "bag limit" }, h("span", { class: "name" }, name), value);

  connection.watch(() => refill(round, connection.view.round, h("small", {}, `/${rounds}`)));
  if (minutes) {
    keepTime(connection, () => {
      const { seconds_left: given, paused, result, last_round: isLast } = connection.view;
      const runs = !paused && !result;
      const seconds = left(connection, given ?? 0, runs);
      time.textContent = connection.failure ? UNKNOWN : minutesAndSeconds(seconds);
      return runs && !seconds && !isLast;
    });
  }
  return [rounds && cell("Round", round), minutes && cell("Time", time)].flatMap((li) => li || []);
}
