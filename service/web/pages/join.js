// The two links that lead to a seat: the invitation to a table or a class, and a link to one seat.

import { ApiError, failedWith, findGame, viewGame } from "../api/client.js";
import { entrance } from "../classes/entrance.js";
import { seatsInClass } from "../classes/joining.js";
import { button, h, setTitle } from "../lib/dom.js";
import { links, revisit } from "../lib/links.js";
import { listed } from "../lib/words.js";
import {
  errorLine,
  field,
  form,
  guarded,
  messageOf,
  nameInput,
  submitButton,
  VERBATIM,
} from "../parts/form.js";
import { rulesLine } from "../table/about.js";
import { placeAt, takeSeat } from "../table/joining.js";
import {
  heldPlaces,
  ownName,
  rememberInvitation,
  rememberName,
  roleIn,
  sitDown,
} from "../table/seats.js";

/** @import { Admission, GameView } from "../api/types.js" */
/** @import { Visit } from "../main.js" */

/** Null if the code is a class's. @param {string} code */
const tableWith = (code) =>
  findGame(code).catch((failure) => {
    if (failedWith(failure, "in_class")) return null;
    throw failure;
  });

/** @param {string} code @param {unknown} failure */
function retryForm(code, failure) {
  const input = h("input", { ...VERBATIM, class: "code", value: code, required: true });
  const error = errorLine(input);
  error.textContent = messageOf(failure);
  const retry = guarded(error, async () => {
    await tableWith(input.value);
    if (input.value === code) revisit();
    else location.replace(links.join(input.value.toUpperCase()));
  });
  const controls = [field("Homework, class or table code", input), submitButton("Join")];
  return form(retry, { class: "card stack" }, h("div", { class: "joined" }, controls), error);
}

/** How a player who is on the wrong device gets back to their seat. */
const wayBack = () => [
  h("h2", {}, "Are you one of the players?"),
  h(
    "p",
    {},
    "Open your own link. It is under “Continue on another device”, in the Table tab of the ",
    "device that you played on. If you can't get at that, ask the host for a new link to your ",
    "seat, from their Table tab.",
  ),
];

/** @param {Admission} found @param {GameView} view @param {Visit} visit */
function seatForm(found, view, { rules, query, signal }) {
  const isAnother = query.has("another");
  const seated = view.players.flatMap((player) => player.name ?? []);
  const name = nameInput(isAnother && seated.includes(ownName()) ? "" : ownName());
  const error = errorLine(name);
  const join = guarded(error, async () => {
    sitDown(await takeSeat(found, name.value, isAnother), signal, "replace");
    if (!isAnother) rememberName(name.value);
  });
  function watch() {
    rememberInvitation(found);
    location.assign(links.table(view.id));
  }
  const hasRoom = view.status === "waiting";
  const closed = view.result ? "This game is over." : "Play has begun, so no seat is open.";
  return form(
    join,
    { class: "card stack" },
    h("p", {}, seated.length ? `At this table: ${listed(seated)}.` : "You are the first here."),
    h("p", { class: "quiet" }, rulesLine(view, rules)),
    hasRoom ? field("Your name", name) : h("p", {}, closed),
    error,
    h(
      "div",
      { class: "row" },
      hasRoom && submitButton("Take a seat"),
      button(isAnother ? "Back to the table" : "Watch", watch),
    ),
    !hasRoom && wayBack(),
  );
}

const onTheWay = () => h("p", { class: "page" }, "Finding your seat…");

/** @param {string} title @param {HTMLElement} content */
function page(title, content) {
  setTitle(title);
  return h("div", { class: "page narrow stack" }, h("h1", {}, title), content);
}

/** @param {string} code @param {AbortSignal} signal */
async function classJoinPage(code, signal) {
  const found = await seatsInClass(code);
  return page(
    found.kind === "homework" ? found.title : `Join ${found.title}`,
    entrance(found, signal),
  );
}

/** @param {Visit} visit */
export async function joinPage(visit) {
  const [code] = visit.parts;
  let found;
  try {
    found = await tableWith(code);
  } catch (failure) {
    return page("Join a table", retryForm(code, failure));
  }
  if (!found) return classJoinPage(code, visit.signal);
  const place = await placeAt(found, visit.query.has("another"));
  if (!place) return page("Join a table", seatForm(found, await viewGame(found.id, null), visit));
  sitDown(place, visit.signal, "replace");
  return onTheWay();
}

/** @param {Visit} visit */
export async function seatPage({ parts: [id, token], signal }) {
  const view = await viewGame(id, token).catch((failure) => {
    if (!failedWith(failure, "wrong_token")) throw failure;
    const detail = "This seat link has been replaced. Ask the table's host for a new one.";
    throw new ApiError({ code: "wrong_token", detail });
  });
  // Replacing the page also takes the token out of the address bar.
  const goAs = (/** @type {string} */ chosen) => sitDown({ id, token: chosen }, signal, "replace");
  if (view.in_class) {
    // Pupils who are on one device take turns at it, so there is nothing to choose.
    goAs(token);
    return onTheWay();
  }
  const own = (await heldPlaces(id)).find((place) => roleIn(place.view));
  if (!own || own.token === token || !roleIn(view)) {
    goAs(own?.token ?? token);
    return onTheWay();
  }
  return page(
    "Whose seat?",
    h(
      "div",
      { class: "card stack" },
      h("p", {}, `This link is for ${roleIn(view)}. Here, you are ${roleIn(own.view)}.`),
      h("p", {}, "If you switch, you see their tiles. You can switch back in the Table tab."),
      button(`Stay as ${roleIn(own.view)}`, () => goAs(own.token), { class: "button primary" }),
      button(`Switch to ${roleIn(view)}`, () => goAs(token)),
    ),
  );
}
