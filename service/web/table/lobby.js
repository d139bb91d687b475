// An online table that waits for its players, laid out to be read from the back of a room.

import { startGame } from "../api/client.js";
import { button, h, linkButton, refill, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { confirmed } from "../parts/dialog.js";
import { errorLine, guarded } from "../parts/form.js";
import { addressWarning, invitation } from "../parts/invitation.js";
import { rulesLine } from "./about.js";
import { deletion } from "./deletion.js";
import { otherDevice, otherPlaces } from "./devices.js";
import { hostingOffer, isOpen, send } from "./interventions.js";
import { playerName } from "./players.js";
import { dropToken, forgetTable, invitationTo, tokenFor } from "./seats.js";

/** @import { PlayerBody, Rules } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection @param {number} seat */
async function leave(connection, seat) {
  const { id, host } = connection.view;
  const consequence = `Someone else can then take it.${host ? " You stay the host." : ""}`;
  if (!(await confirmed("Leave your seat?", consequence, "Leave"))) return;
  await send(connection, { type: "vacate", seat });
  if (host) return;
  dropToken(id, connection.token);
  if (!tokenFor(id)) forgetTable(id);
  if (!connection.signal.aborted) location.replace("#/");
}

/** @param {Connection} connection @param {number} seat */
async function remove(connection, seat) {
  // The version keeps this from removing someone else, if the seat changes hands meanwhile.
  const { players, version } = connection.view;
  if (await confirmed(`Remove ${players[seat].name}?`, "The seat is open again.", "Remove")) {
    await send(connection, { type: "vacate", seat, version });
  }
}

/** @param {Connection} connection @param {HTMLElement} error */
function seatList(connection, error) {
  const element = h("ol", { class: "ruled", "aria-label": "Seats", "aria-live": "polite" });

  /** @param {PlayerBody} player @param {number} seat */
  function item({ name, open }, seat) {
    const { view } = connection;
    if (open) return h("li", { class: "who vacant" }, "Open seat");
    const isOwn = seat === view.seat;
    const vacate = guarded(error, () => (isOwn ? leave : remove)(connection, seat));
    const attributes = { "aria-label": !isOwn && `Remove ${name}`, "data-key": `vacate ${seat}` };
    return h(
      "li",
      { class: "who" },
      playerName(view, seat),
      isOwn && h("span", {}, "(you)"),
      isOpen(view, "vacate", seat) && button(isOwn ? "Leave" : "Remove", vacate, attributes),
    );
  }

  connection.watch(() => refill(element, connection.view.players.map(item)));
  return element;
}

/** @param {Connection} connection @param {Rules} rules */
export function lobby(connection, rules) {
  setTitle("Waiting for players");
  const { id } = connection.view;
  const { code, invitation: link } = invitationTo(connection.view);
  const error = errorLine();
  const start = guarded(error, async () => {
    await startGame(id, connection.token);
    await connection.refresh();
  });
  const starter = button("Start without the rest", start);
  const waiting = h("p", {}, "Play begins when every seat is taken.");
  const own = code && linkButton("Take a seat", links.anotherSeat(code));
  const another = h(
    "a",
    { href: links.anotherSeat(code ?? "") },
    "Seat someone else on this device",
  );
  connection.watch(() => {
    const { host, seat } = connection.view;
    starter.hidden = !host;
    waiting.hidden = host;
    another.hidden = seat === null;
    if (own) own.hidden = seat !== null;
  });
  return h(
    "div",
    { class: "page lobby" },
    h("h1", {}, "Waiting for players"),
    code && link && invitation(code, link),
    h(
      "section",
      { class: "card stack lobby-seats" },
      seatList(connection, error),
      h("div", { class: "row" }, waiting, starter, own),
      hostingOffer(connection),
      error,
    ),
    h(
      "div",
      { class: "stack lobby-notes" },
      otherDevice(connection),
      h("p", { class: "quiet" }, rulesLine(connection.view, rules)),
      otherPlaces(connection),
      another,
      link && addressWarning(link),
      deletion(connection),
    ),
  );
}
