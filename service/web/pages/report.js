// What a class did, to read, print or download.

import { readReport, reportSheet, viewClass } from "../api/client.js";
import { asTeacher } from "../classroom/classes.js";
import { removeClass } from "../classroom/deletion.js";
import { tableName } from "../classroom/lesson.js";
import { button, dataTable, h, linkButton, saveFile, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted, figure, listed } from "../lib/words.js";
import { errorLine, guarded } from "../parts/form.js";
import { displayed, markedName, typeset } from "../parts/verdict.js";

/** @import { AnswerBody, MistakeBody, PupilBody, PupilPlayBody, RefusalBody } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */

/** @param {string} title @param {...Child} content */
const section = (title, ...content) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), ...content);

/** A table scrolls by itself on a phone. @param {Parameters<typeof dataTable>} table */
const wideTable = (...table) => h("div", { class: "marks", tabindex: 0 }, dataTable(...table));

/** @param {MistakeBody[]} mistakes */
function mistakeTable(mistakes) {
  if (!mistakes.length) {
    return h("p", {}, "None was played. With live preview on, pupils mend most before they play.");
  }
  const rows = mistakes.map(({ formula, right_form: rightForm, message, times, pupils }) => [
    typeset(formula),
    rightForm ? typeset(rightForm) : "–",
    h("span", { class: "why" }, message),
    times,
    listed(pupils),
  ]);
  return wideTable("Mistakes", ["Laid", "Right form", "Why", "Times", "Who"], rows);
}

/** @param {PupilBody} pupil */
const rightAnswers = ({ answers }) =>
  `${answers.filter(({ correct }) => correct).length} of ${answers.length}`;

/** @param {PupilBody[]} pupils */
function overview(pupils) {
  const wereAsked = pupils.some(({ answers }) => answers.length);
  const headings = ["Pupil", "Table", "Score", "Plays", "Refusals", "Hints"];
  const rows = pupils.map((pupil) => [
    h("bdi", {}, pupil.name),
    pupil.table + 1,
    figure(pupil.score),
    pupil.plays.length,
    pupil.refusals.length,
    pupil.hints,
    ...(wereAsked ? [rightAnswers(pupil)] : []),
  ]);
  return wideTable("Pupils", wereAsked ? [...headings, "Right answers"] : headings, rows);
}

/** @param {PupilPlayBody} play @returns {Child} */
const playLine = ({ formulas, names, statuses, score }) => [
  ...formulas.map((formula, n) => {
    const status = statuses[n];
    const name = status === "rejected" ? "(rejected)" : markedName({ name: names[n], status });
    return [n > 0 && ", ", displayed(formula), name && ` ${name}`];
  }),
  h("span", { class: "quiet" }, ` · ${counted(score, "point")}`),
];

/** @param {RefusalBody} refusal @returns {Child} */
const refusalLine = ({ formula, message, right_form: rightForm }) => [
  typeset(formula),
  rightForm && [", for ", typeset(rightForm)],
  `: ${message}`,
];

/** @param {AnswerBody} answer */
const answerLine = ({ question, answer, correct, right_answer: right }) =>
  `${question} “${answer}” is ${correct ? "right" : `wrong. The answer is “${right}”`}.`;

/** @param {PupilBody} pupil */
function pupilCard({ name, table, score, hints, plays, refusals, answers }) {
  /** @param {string} title @param {Child[]} lines */
  const list = (title, lines) =>
    lines.length > 0 && [
      h("h4", {}, title),
      h(
        "ul",
        {},
        lines.map((line) => h("li", {}, line)),
      ),
    ];
  const totals = [tableName(table), counted(score, "point"), counted(hints, "hint")];
  return h(
    "section",
    { class: "card report-pupil", "aria-label": name },
    h("h3", {}, h("bdi", {}, name)),
    h("p", { class: "quiet" }, totals.join(" · "), !plays.length && " · no plays"),
    list("Plays", plays.map(playLine)),
    list("Refused", refusals.map(refusalLine)),
    list("Answers", answers.map(answerLine)),
  );
}

/** @param {import("../main.js").Visit} visit */
export async function reportPage({ parts: [id] }) {
  const [{ title, pupils, mistakes }, view, token] = await asTeacher(id, (own) =>
    Promise.all([readReport(id, own), viewClass(id, own), own]),
  );
  // A browser names a printed PDF after the title.
  setTitle(`${title}: report`);
  const error = errorLine();
  const download = guarded(error, async () =>
    saveFile(`${title} report.csv`, await reportSheet(id, token)),
  );
  const remove = guarded(error, () => removeClass(id, token));
  const isOn = view.tables.some(({ status }) => status === "playing");
  const kept = view.kept_days
    ? `The server deletes this class ${counted(view.kept_days, "day")} after it was last played or changed.`
    : "The server keeps this class until you delete it.";
  return h(
    "div",
    { class: "page stack report" },
    h(
      "p",
      { class: "spread screen-only" },
      linkButton("Back to the class", links.lesson(id)),
      h(
        "span",
        { class: "row" },
        button("Print", () => print(), { class: "button primary" }),
        button("Download CSV", download),
        button("Delete the class", remove),
      ),
    ),
    error,
    h("h1", {}, h("bdi", {}, title), ": report"),
    h(
      "p",
      { class: "quiet" },
      `${counted(pupils.length, "pupil")}. `,
      isOn && "Games are still in play, so this is the work so far. ",
      h("span", { class: "screen-only" }, kept),
    ),
    section("Commonest mistakes", mistakeTable(mistakes)),
    pupils.length > 0 && [
      section("The class", overview(pupils)),
      h(
        "div",
        { class: "report-pupils stack" },
        h("h2", {}, "Each pupil"),
        h("div", {}, pupils.map(pupilCard)),
      ),
    ],
  );
}
