// What is done to a table out of turn. The view's `interventions` say what is open to this device.

import { ApiError, failedWith, intervene } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { errorLine, guarded } from "../parts/form.js";

/** @import { GameView, InterventionRequest } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @param {GameView} view @param {InterventionRequest["type"]} type @param {number | null} [seat] */
export const isOpen = ({ interventions }, type, seat = null) =>
  interventions.some((open) => open.type === type && open.seat === seat);

/** @param {Connection} connection @param {InterventionRequest} request */
export async function send(connection, request) {
  try {
    await intervene(connection.view.id, connection.token, request);
  } catch (error) {
    if (!failedWith(error, "stale_version")) throw error;
    const detail = "The table changed just before that, so nothing was done. Look again.";
    throw new ApiError({ code: "stale_version", detail });
  } finally {
    await connection.refresh();
  }
}

/** Lets a player who is back take over from the bot. @param {Connection} connection */
export function standInNotice(connection) {
  const element = h("div", { class: "stand-in" });
  const error = errorLine();
  const reclaim = guarded(error, () =>
    send(connection, { type: "reclaim", seat: connection.view.seat }),
  );
  const notice = [
    h("p", { role: "status" }, "A bot is playing for you."),
    button("Take over", reclaim, { class: "button primary" }),
    error,
  ];
  connection.watch(() => {
    const isAway = isOpen(connection.view, "reclaim", connection.view.seat);
    // Redrawn only when it comes or goes, so that a bot's move can't take it from under a finger.
    if (isAway !== element.hasChildNodes()) refill(element, isAway && notice);
  });
  return element;
}
