// The report on homework: how each pupil fared, and each puzzle's commonest wrong answers.

import { dataTable, h } from "../lib/dom.js";
import { counted, listed } from "../lib/words.js";
import { displayed, typeset } from "../parts/verdict.js";
import { OUTCOMES, outcomeSign, WHY_WITHDRAWN } from "./outcomes.js";

/** @import { HomeworkReport, PuzzleOutcome, PuzzleReportBody } from "../api/types.js" */

const KINDS = /** @type {PuzzleOutcome[]} */ (Object.keys(OUTCOMES));

/** A row for each pupil, with their totals and a sign for each puzzle. @param {HomeworkReport} report */
export function markBook({ pupils, puzzles }) {
  const totalled = KINDS.slice(0, 3);
  const hasWithdrawn = puzzles.some(({ totals }) => totals.withdrawn);
  const signs = KINDS.filter((kind) => hasWithdrawn || kind !== "withdrawn");
  const headings = [
    "Pupil",
    ...totalled.map((kind) => OUTCOMES[kind].title),
    "To do",
    ...puzzles.map(({ task }, n) => h("span", { title: task }, n + 1)),
  ];
  const rows = pupils.map(({ name, totals, results }) => [
    h("bdi", {}, name),
    ...totalled.map((kind) => totals[kind]),
    totals.started + totals.not_tried,
    ...results.map(({ outcome }) => outcomeSign(outcome, true)),
  ]);
  return [
    h("div", { class: "register mark-book", tabindex: 0 }, dataTable("Pupils", headings, rows)),
    h(
      "p",
      { class: "row quiet" },
      signs.map((kind) => h("span", {}, outcomeSign(kind), ` ${OUTCOMES[kind].title}`)),
    ),
    h(
      "p",
      { class: "quiet" },
      "Each numbered column is one of the puzzles below. ",
      h("span", { class: "screen-only" }, "If they don't all fit, the table slides sideways. "),
      "Help is the explanation of a wrong answer, or a clue. ",
      "A puzzle is not solved once the pupil has been shown its solution. ",
      hasWithdrawn && WHY_WITHDRAWN,
    ),
  ];
}

/** @param {PuzzleReportBody} puzzle @param {number} index */
function puzzleItem({ task, answer, totals, wrong }, index) {
  const counts = KINDS.filter((kind) => totals[kind]).map(
    (kind) => `${totals[kind]} ${OUTCOMES[kind].title.toLowerCase()}`,
  );
  const answers = wrong.map(({ answer: given, message, pupils }) =>
    h(
      "li",
      {},
      h("b", {}, typeset(given)),
      ` from ${counted(pupils.length, "pupil")}: ${listed(pupils)}`,
      h("p", { class: "quiet" }, message),
    ),
  );
  return h(
    "li",
    {},
    h("h3", {}, `${index + 1}. ${task} `, displayed(answer)),
    h("p", { class: "quiet" }, counts.join(" · ")),
    answers.length > 0 && h("ul", { class: "wrong-answers" }, answers),
  );
}

/** @param {HomeworkReport} report */
export const puzzleList = ({ puzzles }) =>
  h("ol", { class: "ruled reported-puzzles" }, puzzles.map(puzzleItem));
