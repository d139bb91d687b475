// A hosted game: the waiting room until it starts, and then the board.

import { failedWith, readRules } from "../api/client.js";
import { takeSeats } from "../classes/joining.js";
import { waitingRoom } from "../classes/waiting.js";
import { h, refill } from "../lib/dom.js";
import { deletedNotice } from "../parts/deleted.js";
import { cancelDialogs } from "../parts/dialog.js";
import { Connection } from "../table/connection.js";
import { gameScreen } from "../table/game.js";
import { standInNotice } from "../table/interventions.js";
import { lobby } from "../table/lobby.js";
import { wayBack } from "../table/place.js";
import { forgetTable, leaveTable, rememberTable, tokenFor } from "../table/seats.js";

/** @param {Connection} connection */
function trouble({ failure, displaced, hasRemoved, moved, sharers, view }) {
  if (failure) return failure;
  if (moved.length) {
    return "The teacher has moved one of you to another table, and can give them a link to it.";
  }
  if (hasRemoved) {
    return sharers.length
      ? "The teacher has taken one of you off this table."
      : "The teacher has taken you off this table, so this device no longer has a seat.";
  }
  if (view.seat !== null && view.players[view.seat].gone) {
    return "The host has removed you from this game, so you are watching.";
  }
  if (!displaced) return "";
  if (view.in_class) {
    return "This device no longer has a seat here. Ask the teacher, or join again with the code.";
  }
  const causes = view.moves.filter(({ type }) => type === "vacate" || type === "reseat");
  return causes.pop()?.type === "vacate"
    ? "The host has freed your seat, so you are watching."
    : "Your seat has moved to another device, so you are watching. The host can send it back.";
}

/** @param {import("../main.js").Visit} visit */
export async function tablePage({ parts: [id], signal }) {
  const connection = await Connection.open(id, signal).catch((error) => {
    if (failedWith(error, "unknown_game")) forgetTable(id);
    throw error;
  });
  const rules = await readRules(connection.view.rules);
  if (signal.aborted) return h("div");
  const banner = h("p", { class: "banner", role: "status" });
  const screen = h("div");
  const page = h("div", {}, banner, standInNotice(connection), screen);
  /** @type {typeof lobby | typeof gameScreen | undefined} */
  let shown;

  connection.watch(() => {
    const { view, token } = connection;
    if (token && tokenFor(id)) rememberTable(view);
    const room = view.in_class ? waitingRoom : lobby;
    const due = view.status === "waiting" ? room : gameScreen;
    if (due === shown) return;
    shown = due;
    const built = due(connection, rules);
    if (due === waitingRoom) built.append(wayBack(view));
    refill(screen, built);
  });
  connection.health.watch(() => {
    if (connection.isDeleted) {
      forgetTable(id);
      cancelDialogs();
      document.body.classList.remove("at-table");
      refill(page, deletedNotice("game"));
    } else if (connection.moved.length && !connection.sharers.length) {
      leaveTable(connection.view);
      takeSeats(connection.moved, signal);
    } else if (banner.textContent !== trouble(connection)) {
      // Setting the same text again would have a screen reader repeat it at every retry.
      banner.textContent = trouble(connection);
    }
  });
  return page;
}
