// The lab notebook's cards.

import { h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted } from "../lib/words.js";
import { sketch } from "./sketches.js";
import { displayed, markedName, molarMass, statusBadge, withCharge } from "./verdict.js";

/** @import { Making, NotebookEntry } from "../api/types.js" */

/** A line for each maker, with what each making scored. @param {Making[]} makings */
const credits = (makings) =>
  [...new Set(makings.map(({ player }) => player))].map((maker) => {
    const points = makings.filter(({ player }) => player === maker).map((m) => m.points ?? 0);
    const sum = points.length > 1 ? `${points.join(" + ")} = ` : "";
    const total = points.reduce((a, b) => a + b, 0);
    return h("p", { class: "quiet" }, h("bdi", {}, maker), `: ${sum}${counted(total, "point")}`);
  });

/** @param {NotebookEntry} entry */
function card({ verdict, makings }) {
  const { status, formula, charge, species } = verdict;
  const href = links.lookup(withCharge(formula, charge), status === "known" ? { species } : {});
  const gloss = verdict.valid ? markedName(verdict) : verdict.reason.message;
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
    h("div", {}, h("p", { class: "quiet" }, molarMass(verdict)), credits(makings)),
    verdict.structure &&
      sketch(verdict.structure, `${verdict.display} ${markedName(verdict) ?? ""}`),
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
