// The two links that lead to a seat: a table's invitation, and a host's link to one seat.

import { joinGame, viewGame } from "../api/client.js";
import { button, h, linkButton, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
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
import { ownName, rememberName, rememberToken, sitDown, tokenFor } from "../table/seats.js";

/** @import { Rules, View } from "../api/types.js" */
/** @import { Visit } from "../main.js" */

/** @param {string} code @param {unknown} failure */
function retryForm(code, failure) {
  const input = h("input", { ...VERBATIM, class: "code", value: code, required: true });
  const error = errorLine(input);
  error.textContent = messageOf(failure);
  const retry = guarded(error, async () => {
    await joinGame({ code: input.value, watch: true });
    if (input.value === code) location.reload();
    else location.replace(links.join(input.value.toUpperCase()));
  });
  const controls = [field("Table code", input), submitButton("Join")];
  return form(retry, { class: "card stack" }, h("div", { class: "joined" }, controls), error);
}

/** @param {string} code @param {View} view @param {Rules} rules */
function seatForm(code, view, rules) {
  const name = nameInput(ownName());
  const error = errorLine(name);
  const join = guarded(error, async () => {
    sitDown(await joinGame({ code, name: name.value }));
    rememberName(name.value);
  });
  const seated = view.players.flatMap((player) => player.name ?? []);
  const hasRoom = view.status === "waiting";
  return form(
    join,
    { class: "card stack" },
    h("p", {}, seated.length ? `At this table: ${listed(seated)}.` : "You are the first here."),
    h("p", { class: "quiet" }, rulesLine(view, rules)),
    hasRoom ? field("Your name", name) : h("p", {}, "Play has begun, so no seat is open."),
    error,
    h(
      "div",
      { class: "row" },
      hasRoom && submitButton("Take a seat"),
      tokenFor(view.id)
        ? linkButton("Go back to my seat", links.table(view.id))
        : button("Watch", () => location.assign(links.table(view.id))),
    ),
  );
}

/** @param {Visit} visit */
export async function joinPage({ parts: [code], rules }) {
  setTitle("Join a table");
  const content = await joinGame({ code, watch: true })
    .then(({ id }) => viewGame(id, null))
    .then(
      (view) => seatForm(code, view, rules),
      (failure) => retryForm(code, failure),
    );
  return h("div", { class: "page narrow stack" }, h("h1", {}, "Join a table"), content);
}

/** @param {Visit} visit */
export async function seatPage({ parts: [id, token] }) {
  await viewGame(id, token); // so that a spent link never displaces a token that works
  rememberToken(id, token);
  location.replace(links.table(id)); // which also takes the token out of the address bar
  return h("p", { class: "page" }, "Finding your seat…");
}
