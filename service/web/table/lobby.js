// An online table that waits for its players, laid out to be read from the back of a room.

import { startGame, urls } from "../api/client.js";
import { button, h, refill, setTitle } from "../lib/dom.js";
import { errorLine, guarded, shareableLink } from "../parts/form.js";
import { rulesLine } from "./about.js";

/** @import { Player, Rules } from "../api/types.js" */

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** @param {string} code @param {string} link */
function invitation(code, link) {
  const { hostname, host, pathname } = new URL(link);
  return h(
    "section",
    { class: "card stack invitation", "aria-label": "Invitation" },
    h("p", {}, "Go to ", h("b", {}, host + pathname.replace(/\/$/, "")), " and enter the code"),
    h("p", { class: "code table-code" }, code),
    h("img", { class: "qr", src: urls.qr(code), alt: "QR code of the invitation link" }),
    shareableLink("Invitation link", link),
    THIS_COMPUTER.test(hostname) &&
      h(
        "p",
        { class: "notice" },
        "This address works only on this computer. For other devices, start the server with ",
        h("code", {}, "--host 0.0.0.0"),
        " and open this page by the computer's network address.",
      ),
  );
}

/** @param {Player} player @param {boolean} isOwn */
const seatItem = ({ name, open }, isOwn) =>
  h(
    "li",
    { class: open && "quiet" },
    open ? "Open seat" : h("b", {}, h("bdi", {}, name)),
    isOwn && " (you)",
  );

/** @param {import("./connection.js").Connection} connection @param {Rules} rules */
export function lobby(connection, rules) {
  setTitle("Waiting for players");
  const { id, code, invitation: link, host } = connection.view;
  const seats = h("ol", { class: "ruled", "aria-live": "polite" });
  const error = errorLine();
  const start = guarded(error, async () => {
    await startGame(id, connection.token);
    await connection.refresh();
  });
  connection.watch(() => {
    const { players, seat } = connection.view;
    refill(seats, ...players.map((player, place) => seatItem(player, place === seat)));
  });
  return h(
    "div",
    { class: "page lobby" },
    h("h1", {}, "Waiting for players"),
    code && link && invitation(code, link),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, "Seats"),
      seats,
      h("p", { class: "quiet" }, rulesLine(connection.view, rules)),
      h("p", {}, "Play begins when every seat is taken."),
      host && h("p", {}, button("Start without the rest", start)),
      error,
    ),
  );
}
