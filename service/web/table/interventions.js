// What is done to a table out of turn. The view's `interventions` say what is open to this device.

import { ApiError, failedWith, intervene } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { errorLine, guarded } from "../parts/form.js";

/** @import { GameView, InterventionRequest } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

const STALLED_MS = 60_000;

/** @param {GameView} view @param {InterventionRequest["type"]} type @param {number | null} [seat] */
export const isOpen = ({ interventions }, type, seat = null) =>
  interventions.some((open) => open.type === type && open.seat === seat);

/** @param {Connection} connection @param {InterventionRequest} request */
export async function send(connection, request) {
  const sent = connection.queued(async () => {
    await intervene(connection.view.id, connection.token, request);
  });
  // Queued at once, or an event could show the outcome while presses are still being dropped.
  const shown = connection.refresh();
  try {
    await sent;
  } catch (error) {
    if (!failedWith(error, "stale_version")) throw error;
    const detail = "The table changed just before that, so nothing was done. Look again.";
    throw new ApiError({ code: "stale_version", detail });
  } finally {
    await shown;
  }
}

/**
 * A notice with a button, for as long as an intervention for this device's own seat is open.
 * @param {Connection} connection
 * @param {InterventionRequest["type"]} type
 * @param {string} text
 * @param {string} label
 */
function offer(connection, type, text, label) {
  const element = h("div", { class: "stand-in" });
  const error = errorLine();
  const accept = guarded(error, () => send(connection, { type, seat: connection.view.seat }));
  const notice = [
    h("p", { role: "status" }, text),
    button(label, accept, { class: "button primary" }),
    error,
  ];
  connection.watch(() => {
    const isDue = isOpen(connection.view, type, connection.view.seat);
    // Redrawn only when it comes or goes, so that a bot's move can't take it from under a finger.
    if (isDue !== element.hasChildNodes()) refill(element, isDue && notice);
    element.hidden = !isDue;
  });
  return element;
}

/** Lets a player become a host too, while the host is away. @param {Connection} connection */
export const hostingOffer = (connection) =>
  offer(connection, "host", "The host has been away for some minutes.", "Host this table");

/**
 * What a player is offered above the table: their seat back from a bot, and the host's rights once
 * the game has stood still for a while.
 * @param {Connection} connection
 */
export function standInNotice(connection) {
  const stalled = h("div", { hidden: true }, hostingOffer(connection));
  let [version, timer] = [-1, 0];
  connection.watch(() => {
    if (connection.view.version === version) return;
    version = connection.view.version;
    stalled.hidden = true;
    clearTimeout(timer);
    // The lobby has the offer beside its seats.
    if (connection.view.status === "playing") {
      timer = setTimeout(() => stalled.removeAttribute("hidden"), STALLED_MS);
    }
  });
  return [offer(connection, "reclaim", "A bot is playing for you.", "Take over"), stalled];
}
