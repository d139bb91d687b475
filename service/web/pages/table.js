// A hosted game: the waiting room until it starts, and then the board.

import { readRules } from "../api/client.js";
import { h, refill } from "../lib/dom.js";
import { Connection } from "../table/connection.js";
import { gameScreen } from "../table/game.js";
import { lobby } from "../table/lobby.js";
import { rememberTable } from "../table/seats.js";

/** @param {Connection} connection */
function trouble({ failure, displaced }) {
  if (failure) return failure;
  return displaced
    ? "Your seat has moved to another device, so you are watching. The host can send it back."
    : "";
}

/** @param {import("../main.js").Visit} visit */
export async function tablePage({ parts: [id], signal }) {
  const connection = await Connection.open(id, signal);
  const rules = await readRules(connection.view.rules);
  signal.throwIfAborted();
  const banner = h("p", { class: "banner", role: "status" });
  const screen = h("div");
  /** @type {typeof lobby | typeof gameScreen | undefined} */
  let shown;

  connection.health.watch(() => {
    // Setting the same text again would have a screen reader repeat it at every retry.
    if (banner.textContent !== trouble(connection)) banner.textContent = trouble(connection);
  });
  connection.watch(() => {
    if (connection.token) rememberTable(connection.view);
    const due = connection.view.status === "waiting" ? lobby : gameScreen;
    if (due === shown) return;
    shown = due;
    refill(screen, due(connection, rules));
  });
  return h("div", {}, banner, screen);
}
