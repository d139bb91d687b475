// How a pupil has fared at a puzzle of homework, in words and as a sign.

import { h, unseen } from "../lib/dom.js";

/** @import { PuzzleOutcome, WorkView } from "../api/types.js" */

/** @type {Record<PuzzleOutcome, {title: string, sign: string}>} */
export const OUTCOMES = {
  first_time: { title: "First time", sign: "✓" },
  after_help: { title: "After help", sign: "½" },
  not_solved: { title: "Not solved", sign: "✗" },
  started: { title: "Started", sign: "→" },
  not_tried: { title: "Not tried", sign: "·" },
  withdrawn: { title: "Withdrawn", sign: "–" },
};

export const WHY_WITHDRAWN =
  "A withdrawn puzzle is one that this site's referee no longer accepts. It counts against nobody.";

/** @param {WorkView["puzzles"][number]} puzzle */
export const isToDo = ({ answer, outcome }) => answer === null && outcome !== "withdrawn";

/** @param {PuzzleOutcome} outcome @param {boolean} [isAlone] No words stand beside it. */
export const outcomeSign = (outcome, isAlone) =>
  h(
    "span",
    { class: "outcome-sign", "data-fared": outcome, title: OUTCOMES[outcome].title },
    h("span", { "aria-hidden": "true" }, OUTCOMES[outcome].sign),
    isAlone && unseen(OUTCOMES[outcome].title),
  );

/** @param {WorkView} view */
export function standing({ open, puzzles }) {
  const finished = puzzles.filter((puzzle) => !isToDo(puzzle)).length;
  return `${finished} of ${puzzles.length} done${open ? "" : ", and closed"}`;
}
