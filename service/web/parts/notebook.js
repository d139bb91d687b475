// The lab notebook's cards.

import { h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted } from "../lib/words.js";
import { displayed, knownName, molarMass, sketch, statusBadge, withCharge } from "./verdict.js";

/** @import { NotebookEntry } from "../api/types.js" */

/** @param {NotebookEntry} entry */
function card({ verdict, player, points, times }) {
  const { status, formula, charge, species, substance } = verdict;
  const href = links.lookup(withCharge(formula, charge), substance ? { species } : {});
  const gloss = verdict.valid ? knownName(verdict) : verdict.reason.message;
  return h(
    "li",
    { class: "specimen entry", "data-status": status },
    h(
      "div",
      { class: "spread" },
      h("a", { href }, displayed(verdict.display)),
      statusBadge(status),
    ),
    gloss && h("p", {}, gloss),
    h(
      "div",
      {},
      h("p", { class: "quiet" }, molarMass(verdict)),
      h("p", { class: "quiet" }, h("bdi", {}, player), `, ${counted(points ?? 0, "point")}`),
      times > 1 && h("p", { class: "quiet" }, `Made ${times} times`),
    ),
    sketch(verdict),
  );
}

/** @param {NotebookEntry[]} entries */
export const notebookCards = (entries) =>
  entries.length
    ? h("ul", { class: "specimens" }, entries.map(card))
    : h("p", { class: "empty" }, "Every formula that stays on the board is written up here.");

/** @param {NotebookEntry[]} entries */
export const notebookTally = (entries) =>
  ["known", "hypothetical", "rejected"]
    .map((status) => [entries.filter(({ verdict }) => verdict.status === status).length, status])
    .filter(([count]) => count)
    .map((words) => words.join(" "))
    .join(", ");
