// A notebook to print or download: one player's, or the whole table's.

import { readNotebook, renamePlayer, urls } from "../api/client.js";
import { button, h, linkButton, setTitle } from "../lib/dom.js";
import { links, revisit } from "../lib/links.js";
import { figure, listed, tableName } from "../lib/words.js";
import { errorLine, field, form, guarded, nameInput, submitButton } from "../parts/form.js";
import { notebookCards, notebookTally } from "../parts/notebook.js";
import { isPerson } from "../table/players.js";
import { heldPlaces, ownSeat, rememberName, rememberTable } from "../table/seats.js";

/** @import { Notebook, ScoreBody } from "../api/types.js" */

const DOWNLOADS = { html: "Web page", csv: "Spreadsheet", sdf: "Structures", json: "Data" };

/** @param {ScoreBody} score */
function scoreTable({ lines, total, final }) {
  /** @param {string} label @param {string} amount */
  const row = (label, amount) => h("tr", {}, h("th", { scope: "row" }, label), h("td", {}, amount));
  const rows = lines.map(({ label, points }, place) =>
    row(label, `${place > 0 && points > 0 ? "+" : ""}${figure(points)}`),
  );
  return h(
    "table",
    { class: "notebook-score", "aria-label": "Score" },
    h("tbody", {}, rows),
    h("tfoot", {}, row(final ? "Final score" : "Score so far", figure(total))),
  );
}

/** @param {Notebook} notebook */
function heading({ title, game, player, score }) {
  const names = game?.players.flatMap((name) => name ?? []) ?? [];
  return h(
    "div",
    { class: "notebook-heading" },
    h(
      "div",
      {},
      h("h1", {}, title),
      player && h("h2", {}, h("bdi", {}, player)),
      h("p", {}, game?.date && `${game.date} · `, game?.rules),
      score?.rank && h("p", {}, `Rank: ${score.rank}`),
      typeof score?.hints === "number" && h("p", {}, `Hints taken: ${score.hints}`),
      score?.elsewhere.map(({ table, total }) =>
        h("p", {}, `Also played at ${tableName(table)}, with a score of ${figure(total)}.`),
      ),
      (names.length > 1 || !player) && h("p", { class: "quiet" }, `At the table: ${listed(names)}`),
    ),
    score && scoreTable(score),
  );
}

/** @param {string} id @param {(string | null)[]} players @param {string} shown */
function owners(id, players, shown) {
  /** @param {string} label @param {number | null} seat */
  function chip(label, seat) {
    const current = String(seat ?? "") === shown && "page";
    return h(
      "a",
      { class: "chip", href: links.notebook(id, seat), "aria-current": current },
      label,
    );
  }
  const own = players.map((name, seat) => name && chip(name, seat));
  return h("p", { class: "row screen-only" }, "Notebook of", own, chip("The whole table", null));
}

/** Only for a seat that this device plays, and not in a class. @param {string} id @param {number} seat */
async function nameForm(id, seat) {
  const place = (await heldPlaces(id)).find(({ view }) =>
    view.kind === "pass_and_play" ? isPerson(view.players[seat]) : view.seat === seat,
  );
  if (!place || place.view.in_class) return null;
  const name = nameInput(place.view.players[seat].name ?? "");
  name.addEventListener("focus", () => name.select());
  const error = errorLine(name);
  const save = guarded(error, async () => {
    const view = await renamePlayer(id, place.token, name.value, seat);
    if (ownSeat(view) === seat) rememberName(view.players[seat].name ?? "");
    rememberTable(view);
    revisit();
  });
  return form(
    save,
    { class: "notebook-name screen-only" },
    h("div", { class: "joined" }, field("Your name", name), submitButton("Save")),
    error,
  );
}

/**
 * The notebook, dated by this device's time zone, and the query that gives its files that date.
 * @param {string} id @param {string} seat
 */
async function readDated(id, seat) {
  /** @param {Date} day */
  const queryOn = (day) => ({ seat, utc_offset: String(-day.getTimezoneOffset()) });
  const today = queryOn(new Date());
  const notebook = await readNotebook(id, today);
  const query = queryOn(new Date(notebook.game?.started ?? Date.now()));
  const clocksChanged = query.utc_offset !== today.utc_offset;
  return { query, notebook: clocksChanged ? await readNotebook(id, query) : notebook };
}

/** @param {import("../main.js").Visit} visit */
export async function notebookPage({ parts: [id], query: asked }) {
  const seat = asked.get("seat") ?? "";
  const { notebook, query } = await readDated(id, seat);
  const { title, game, player, entries, withheld } = notebook;
  const naming = player && (await nameForm(id, Number(seat)));
  // A browser names a printed PDF after the title.
  setTitle([title, player, game?.date].filter(Boolean).join(", "));
  const downloads = Object.entries(DOWNLOADS).map(([format, label]) =>
    h(
      "a",
      { class: "chip", href: urls.notebook(id, { ...query, format }), download: true },
      `${label} (${format.toUpperCase()})`,
    ),
  );
  return h(
    "div",
    { class: "page stack notebook" },
    h(
      "p",
      { class: "spread screen-only" },
      linkButton("Back to the table", links.table(id)),
      button("Print", () => print(), { class: "button primary" }),
    ),
    game && (game.players.length > 1 || !player) && owners(id, game.players, seat),
    heading(notebook),
    naming,
    h("p", { class: "row screen-only" }, "Download", downloads),
    entries.length > 0 &&
      h(
        "p",
        {},
        notebookTally(entries),
        ". A solid frame is a real substance; a dashed one is an invention.",
      ),
    withheld > 0 &&
      h(
        "p",
        { class: "notice closed-book" },
        "The formula that the referee is asking about is hidden until the question is answered.",
      ),
    notebookCards(entries),
  );
}
