// A marked sheet: how the class did on each question, and each pupil's answers.

import { dataTable, h } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { typesetIfFormula } from "../parts/verdict.js";

/** @import { MarkedAnswer, SheetBody, SheetRow } from "../api/types.js" */

const TONES = { right: "known", wrong: "rejected", unmarked: "hypothetical" };

/** @param {SheetBody} sheet */
export function tally({ rows }) {
  const outcomes = rows.flatMap(({ answers }) => answers.map(({ mark }) => mark.outcome));
  return Object.keys(TONES)
    .map((outcome) => [outcomes.filter((each) => each === outcome).length, outcome])
    .filter(([count]) => count)
    .map((words) => words.join(" "))
    .join(", ");
}

/** An answer is shown as it was typed, since its mistake may be in how it is set. @param {string} text */
const typed = (text) => h("bdi", { class: "typed" }, text);

/** @param {SheetRow} row @param {SheetBody} sheet */
const whose = ({ cells, number }, { pupil_columns: columns }) =>
  h(
    "bdi",
    {},
    columns
      .map((column) => cells[column])
      .join(" ")
      .trim() || `Row ${number}`,
  );

/** @param {MarkedAnswer} answered @param {SheetBody} sheet */
function answerCells({ question, answer, mark }, { questions }) {
  const badge = h(
    "span",
    { class: "status", "data-status": TONES[mark.outcome] },
    capitalised(mark.outcome),
  );
  const right = !answer && mark.right_form; // any other reason ends with it
  return [
    h("td", {}, h("bdi", {}, questions[question].given)),
    h("td", {}, typed(answer)),
    h("td", { class: "outcome" }, badge),
    h("td", { class: "why" }, mark.why, right && [" It is ", typesetIfFormula(right), "."]),
  ];
}

/** @param {string[]} headings @param {HTMLElement[]} groups */
const answerTable = (headings, groups) =>
  h(
    "table",
    { class: "data marks" },
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    groups,
  );

/** @param {SheetBody} sheet */
function byRow(sheet) {
  const lines = sheet.rows.flatMap((row) =>
    row.answers.map((answer) =>
      h("tr", {}, h("th", { scope: "row" }, whose(row, sheet)), answerCells(answer, sheet)),
    ),
  );
  return answerTable(["Pupil", "Asked", "Wrote", "Mark", "Why"], [h("tbody", {}, lines)]);
}

/** Each pupil with their answers: a row of a form, or a column of a mark book. @param {SheetBody} sheet */
function pupilsOf(sheet) {
  const answered = sheet.rows.filter(({ answers }) => answers.length);
  if (sheet.kind === "form") return answered.map((row) => ({ ...row, name: whose(row, sheet) }));
  const headings = sheet.rows.find(({ number }) => number === sheet.header_row)?.cells ?? [];
  return sheet.answer_columns.map((column) => ({
    name: h("bdi", {}, headings[column]),
    answers: answered.flatMap(({ answers }) => answers.filter((each) => each.column === column)),
  }));
}

/** Each pupil's total, with the answers that are not right. @param {SheetBody} sheet */
function byPupil(sheet) {
  const groups = pupilsOf(sheet).map(({ name, answers }) => {
    const missed = answers.filter(({ mark }) => mark.outcome !== "right");
    const asked = answers.filter(({ mark }) => mark.outcome !== "unmarked");
    const total = `: ${answers.length - missed.length} of ${asked.length} right`;
    const heading = h("th", { scope: "rowgroup", colspan: 4 }, name, total);
    const lines = missed.map((answer) => h("tr", {}, answerCells(answer, sheet)));
    return h("tbody", {}, h("tr", {}, heading), lines);
  });
  return answerTable(["Asked", "Wrote", "Mark", "Why"], groups);
}

/** @param {SheetBody} sheet */
function byQuestion({ questions }) {
  const table = dataTable(
    "Questions",
    ["Asked", "Answer", "Marks", "Commonest wrong answer"],
    questions.map(
      ({ given, right_form: answer, right, wrong, commonest_wrong: mistake, times }) => [
        h("bdi", {}, given),
        typesetIfFormula(answer),
        right + wrong ? `${right} of ${right + wrong} right` : "unmarked",
        mistake && [
          h("span", { class: "phone-only" }, "Commonest wrong: "),
          typed(mistake),
          ` (${times})`,
        ],
      ],
    ),
  );
  table.classList.add("marks", "questions");
  return table;
}

/** @param {SheetBody} sheet */
export function markedTables(sheet) {
  const isByPupil = sheet.kind !== "table";
  const isOfClass = isByPupil || sheet.questions.some(({ right, wrong }) => right + wrong > 1);
  const card = (/** @type {string} */ title, /** @type {HTMLElement} */ table) =>
    h("div", { class: "card stack marked" }, h("h3", {}, title), table);
  return [
    isOfClass && card("Questions", byQuestion(sheet)),
    isByPupil ? card("Pupils", byPupil(sheet)) : card("Answers", byRow(sheet)),
  ];
}
