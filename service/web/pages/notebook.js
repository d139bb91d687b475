// A notebook to print or download: one player's, or the whole table's.

import { readNotebook, urls } from "../api/client.js";
import { button, h, linkButton, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { figure, listed } from "../lib/words.js";
import { notebookCards, notebookTally } from "../parts/notebook.js";

/** @import { NotebookBody, ScoreBody } from "../api/types.js" */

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

/** @param {NotebookBody} notebook @param {string} date */
function heading({ title, game, player, score }, date) {
  const names = game?.players.flatMap((name) => name ?? []) ?? [];
  return h(
    "div",
    { class: "notebook-heading" },
    h(
      "div",
      {},
      h("h1", {}, title),
      player && h("h2", {}, h("bdi", {}, player)),
      h("p", {}, date && `${date} · `, game?.rules),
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

/** @param {import("../main.js").Visit} visit */
export async function notebookPage({ parts: [id], query }) {
  const seat = query.get("seat") ?? "";
  const notebook = await readNotebook(id, seat);
  const { title, game, player, entries } = notebook;
  const started = game?.started && new Date(game.started);
  const date = started ? started.toLocaleDateString("en-GB", { dateStyle: "long" }) : "";
  // A browser names a printed PDF after the title.
  setTitle([title, player, date].filter(Boolean).join(", "));
  const downloads = Object.entries(DOWNLOADS).map(([format, label]) =>
    h(
      "a",
      { class: "chip", href: urls.notebook(id, format, seat), download: true },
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
    heading(notebook, date),
    h("p", { class: "row screen-only" }, "Download", downloads),
    entries.length > 0 &&
      h(
        "p",
        {},
        notebookTally(entries),
        ". A solid frame is a real substance; a dashed one is an invention.",
      ),
    notebookCards(entries),
  );
}
