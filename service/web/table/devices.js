// Carries a seat to another device, and switches between the seats that this one holds.

import { linkToSeat } from "../api/client.js";
import { h, refill } from "../lib/dom.js";
import { revisit } from "../lib/links.js";
import { errorLine, guarded } from "../parts/form.js";
import { privateLink } from "../parts/invitation.js";
import { heldPlaces, holdToken, roleIn } from "./seats.js";
import { slider } from "./slider.js";

/** @import { Connection } from "./connection.js" */

/** @param {string} label @param {string} id @param {string | null} token */
export const seatLink = async (label, id, token) => privateLink(label, await linkToSeat(id, token));

/** Shown only on request, since the screen may be a projector's. @param {Connection} connection */
export function otherDevice(connection) {
  const [link, error] = [h("div"), errorLine()];
  const show = guarded(error, async () => {
    refill(link, await seatLink("Your own link", connection.view.id, connection.token));
    element.scrollIntoView({ block: "nearest" });
  });
  const element = h(
    "details",
    {},
    h("summary", {}, "Continue on another device"),
    h(
      "div",
      { class: "stack" },
      h(
        "p",
        { class: "quiet" },
        "Scan this, or save the link in case this browser forgets the table. ",
        "Keep it to yourself: whoever has it can act as you.",
      ),
      link,
      error,
    ),
  );
  element.addEventListener("toggle", () => element.open && show());
  connection.watch(() => {
    // On a shared device, one pupil's link would stay on the page for the next.
    element.hidden = !roleIn(connection.view) || connection.sharers.length > 1;
  });
  return element;
}

/**
 * The other people that this device has been at the table. Each has a slider, since it shows a rack.
 * @param {Connection} connection
 */
export function otherPlaces(connection) {
  const { id } = connection.view;
  const own = connection.token; // which may have been revoked by the time that the places come
  const element = h("div", { class: "stack" });

  /** @param {import("./seats.js").Place} place */
  const switchTo = ({ token, view }) =>
    ![own, connection.token].includes(token) &&
    roleIn(view) &&
    slider(`Slide to switch to ${roleIn(view)}`, () => {
      holdToken(id, token);
      revisit();
    });

  // A failure is left to the connection, which reports it and keeps trying.
  heldPlaces(id).then(
    (places) => refill(element, places.map(switchTo)),
    () => {},
  );
  return element;
}
