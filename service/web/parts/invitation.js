// Links and QR codes that bring another device in.

import { urls } from "../api/client.js";
import { h } from "../lib/dom.js";
import { shareableLink } from "./form.js";

const THIS_COMPUTER = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1?\])$/;

/** The address as people type it. @param {string} link */
export function siteOf(link) {
  const { host, pathname } = new URL(link);
  return host + pathname.replace(/\/$/, "");
}

/** @param {string} code @param {string} link */
export function invitation(code, link) {
  return h(
    "section",
    { class: "card invitation", "aria-label": "Invitation" },
    h("p", {}, "Go to ", h("b", {}, siteOf(link)), " and enter the code"),
    h("p", { class: "code table-code" }, code),
    h("img", { class: "qr", src: urls.qr(code), alt: "QR code of the invitation link" }),
    shareableLink("Invitation link", link),
  );
}

/** @param {string} link */
export const addressWarning = (link) =>
  THIS_COMPUTER.test(new URL(link).hostname) &&
  h(
    "p",
    { class: "notice" },
    "This address works only on this computer. For other devices, start the server with ",
    h("code", {}, "--host 0.0.0.0"),
    " and open this page by the computer's network address.",
  );

/** Painted here, since an image's address would put the token into logs. @param {string[]} rows */
function qrCode(rows) {
  const size = { width: rows.length, height: rows.length };
  const canvas = h("canvas", { class: "qr", role: "img", "aria-label": "QR code", ...size });
  const brush = /** @type {CanvasRenderingContext2D} */ (canvas.getContext("2d"));
  for (const [y, row] of rows.entries()) {
    for (const [x, square] of [...row].entries()) {
      brush.fillStyle = square === "1" ? "black" : "white";
      brush.fillRect(x, y, 1, 1);
    }
  }
  return canvas;
}

/** @param {string} label @param {import("../api/types.js").SeatLink} secret */
export const privateLink = (label, { link, qr }) =>
  h("div", { class: "stack seat-link" }, qrCode(qr), shareableLink(label, link));
