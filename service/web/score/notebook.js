// The lab notebook of a real board: one player's, or the whole table's.

import { notebookFile, renderNotebook } from "../api/box.js";
import { button, h, linkButton, saveFile, setTitle } from "../lib/dom.js";
import { figure } from "../lib/words.js";
import { errorLine, guarded, messageOf } from "../parts/form.js";
import { notebookCards, notebookTally } from "../parts/notebook.js";

export const NOTEBOOK = "#/score?notebook";

/** @param {import("./keeper.js").Keeper} keeper @param {string} whose A seat, or empty for all. */
export async function scoreNotebook({ kept, sheet }, whose) {
  const { mode, variants, word_list = "all" } = kept;
  const { players, lines } = sheet;
  const isShown = (/** @type {number} */ seat) => !whose || whose === String(seat);
  const items = lines
    .filter((line) => isShown(line.seat) && !line.taken_back)
    .flatMap(({ seat, formulas = [] }) =>
      formulas.map(({ tiles, charge, score: points }) => ({
        tiles,
        charge,
        mode,
        variants,
        word_list,
        player: players[seat].name,
        points,
      })),
    );
  const error = errorLine();
  // A very long game may be too much for one notebook, and each player's must stay within reach.
  const notebook = await renderNotebook({ items }).catch((failure) => {
    error.textContent = messageOf(failure);
  });
  /** @param {string} label @param {"csv" | "sdf"} format */
  const download = (label, format) =>
    button(
      label,
      guarded(error, async () =>
        saveFile(`notebook.${format}`, await notebookFile({ items }, format)),
      ),
      { class: "chip" },
    );
  /** @param {string} label @param {string} seat */
  const chip = (label, seat) =>
    h(
      "a",
      { class: "chip", href: `${NOTEBOOK}=${seat}`, "aria-current": seat === whose && "page" },
      label,
    );
  const scores = players
    .filter((_, seat) => isShown(seat))
    .map(({ name, score }) =>
      h("span", { class: "chip" }, h("bdi", {}, name), `: ${figure(score)}`),
    );
  setTitle("Lab notebook");
  return h(
    "div",
    { class: "page stack notebook" },
    h(
      "p",
      { class: "spread screen-only" },
      linkButton("Back to the score", "#/score"),
      button("Print", () => print(), { class: "button primary" }),
    ),
    players.length > 1 &&
      h(
        "p",
        { class: "row screen-only" },
        "Notebook of",
        players.map(({ name }, seat) => chip(name, String(seat))),
        chip("The whole table", ""),
      ),
    h("h1", {}, "Lab notebook"),
    h("p", { class: "row" }, h("b", {}, sheet.result ? "Final score" : "Score so far"), scores),
    error,
    notebook && notebook.entries.length > 0
      ? [
          h(
            "p",
            { class: "row screen-only" },
            "Download",
            download("Spreadsheet (CSV)", "csv"),
            download("Structures (SDF)", "sdf"),
          ),
          h("p", {}, `${notebookTally(notebook.entries)}.`),
        ]
      : null,
    notebook ? notebookCards(notebook.entries) : null,
  );
}
