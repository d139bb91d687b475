// The lab notebook's cards.

import { h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted } from "../lib/words.js";
import { knownName, sketch, statusBadge, withCharge } from "./verdict.js";

/** @import { NotebookEntry } from "../api/types.js" */

/** @param {NotebookEntry} entry */
function card({ verdict, player, points, times }) {
  const { status, formula, charge, species, substance } = verdict;
  const href = links.lookup(withCharge(formula, charge), substance ? { species } : {});
  return h(
    "li",
    { class: "specimen", "data-status": status },
    h(
      "div",
      { class: "spread" },
      h("a", { class: "formula", href }, verdict.display),
      statusBadge(status),
    ),
    h("p", {}, verdict.valid ? knownName(verdict) : verdict.reason.message),
    sketch(verdict),
    h(
      "p",
      { class: "quiet" },
      `${verdict.molar_mass.toFixed(2)} g/mol`,
      h("br"),
      h("bdi", {}, player),
      `, ${counted(points ?? 0, "point")}`,
      times > 1 && `, made ${times} times`,
    ),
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
