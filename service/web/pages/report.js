// What a class did, to read, print or download.

import { readReport, reportSheet, viewClass } from "../api/client.js";
import { setHomeworkOnMistakes } from "../api/homework.js";
import { removeClass } from "../classes/deletion.js";
import { markBook, puzzleList } from "../classes/homework-report.js";
import { asTeacher, rememberClass } from "../classes/known.js";
import { button, dataTable, h, linkButton, saveFile, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted, figure, listed, tableName } from "../lib/words.js";
import { errorLine, guarded } from "../parts/form.js";
import { displayed, markedName, typeset } from "../parts/verdict.js";

/** @import { AnswerBody, MistakeBody, PupilBody, PupilPlayBody, RefusalBody } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */

/** @param {string} title @param {...Child} content */
const section = (title, ...content) =>
  h("section", { class: "card stack", "aria-label": title }, h("h2", {}, title), ...content);

/** @param {number} points */
const signed = (points) => `${points > 0 ? "+" : ""}${figure(points)}`;

/** @param {RefusalBody} refusal */
const remark = ({ taken_back: isTakenBack, since_allowed: isAllowed }) =>
  (isAllowed || isTakenBack) &&
  h("span", { class: "quiet" }, isAllowed ? " (since allowed, so not counted)" : " (taken back)");

/** @param {MistakeBody[]} mistakes */
function mistakeTable(mistakes) {
  if (!mistakes.length)
    return h("p", {}, "None was recorded, so there is none to set homework on.");
  const phoneOnly = (/** @type {string} */ text) => h("span", { class: "phone-only" }, text);
  const rows = mistakes.map((mistake) => [
    [typeset(mistake.formula), remark(mistake)],
    mistake.right_form && [phoneOnly("for "), typeset(mistake.right_form)],
    mistake.message,
    [mistake.times, phoneOnly("×")],
    listed(mistake.pupils),
  ]);
  const table = dataTable("Mistakes", ["Laid", "Right form", "Why", "Times", "Who"], rows);
  return h("div", { class: "marks mistakes" }, table);
}

/** @param {PupilBody} pupil */
const rightAnswers = ({ answers }) =>
  `${answers.filter(({ correct }) => correct).length} of ${answers.length}`;

/** @param {PupilBody} pupil */
const mistakeCount = ({ refusals }) => refusals.filter((each) => !each.since_allowed).length;

/** @param {PupilBody[]} pupils */
function overview(pupils) {
  /** @type {[heading: string, cell: (pupil: PupilBody) => Child, isShown?: boolean][]} */
  const all = [
    ["Pupil", ({ name }) => h("bdi", {}, name)],
    ["Points played", ({ played }) => h("b", {}, played)],
    ["At the end", ({ leftover }) => signed(leftover)],
    ["Score", ({ score }) => figure(score)],
    ["Turns", ({ turns }) => turns],
    ["Stand-in", (pupil) => figure(pupil.stand_in), pupils.some((pupil) => pupil.stand_in)],
    ["Mistakes", mistakeCount],
    ["Hints", ({ hints }) => hints],
    ["Right answers", rightAnswers, pupils.some(({ answers }) => answers.length)],
    ["Table", ({ table }) => table + 1],
  ];
  const columns = all.filter(([, , isShown = true]) => isShown);
  const headings = columns.map(([heading]) => heading);
  const rows = pupils.map((pupil) => columns.map(([, cell]) => cell(pupil)));
  return [
    h("div", { class: "register", tabindex: 0 }, dataTable("Pupils", headings, rows)),
    h(
      "p",
      { class: "quiet" },
      "The score is the points played, less the value of the tiles left at the end. ",
      "A player who goes out collects the others'. ",
      headings.includes("Stand-in") && "A stand-in bot's points are no part of it.",
    ),
  ];
}

/** @param {PupilPlayBody} play @returns {Child} */
const playLine = ({ formulas, names, statuses }) =>
  formulas.map((formula, n) => {
    const status = statuses[n];
    const name = status === "rejected" ? "(rejected)" : markedName({ name: names[n], status });
    return [n > 0 && ", ", displayed(formula), name && ` ${name}`];
  });

/** Each play, their total, the end's adjustment and the score. @param {PupilBody} pupil */
function sum({ name, plays, played, leftover, score }) {
  /** @param {string} kind @param {Child} label @param {Child} points */
  const line = (kind, label, points) =>
    h("tr", { class: kind }, h("th", { scope: "row" }, label), h("td", {}, points));
  return h(
    "table",
    { class: "sum", "aria-label": `${name}'s points` },
    plays.map((play) => line("sum-play", playLine(play), play.score)),
    line("sum-total", "Points played", played),
    line("sum-end", leftover > 0 ? "For going out" : "For tiles left at the end", signed(leftover)),
    line("sum-total", "Score", figure(score)),
  );
}

/** @param {RefusalBody} refusal @returns {Child} */
const refusalLine = (refusal) => [
  typeset(refusal.formula),
  remark(refusal),
  !refusal.since_allowed && refusal.right_form && [", for ", typeset(refusal.right_form)],
  !refusal.since_allowed && `: ${refusal.message}`,
];

/** @param {AnswerBody} answer */
const answerLine = ({ question, answer, correct, right_answer: right }) =>
  `${question} “${answer}” is ${correct ? "right" : `wrong. The answer is “${right}”`}.`;

/** @param {PupilBody} pupil */
function pupilCard(pupil) {
  const { name, table, turns, hints, refusals, answers, stand_in: standIn } = pupil;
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
  const totals = [
    tableName(table),
    counted(turns, "turn"),
    counted(mistakeCount(pupil), "mistake"),
    counted(hints, "hint"),
  ];
  return h(
    "section",
    { class: "card report-pupil", "aria-label": name },
    h("h3", {}, h("bdi", {}, name)),
    h("p", { class: "quiet" }, totals.join(" · ")),
    sum(pupil),
    standIn !== 0 &&
      h("p", { class: "quiet" }, `Not counted: ${counted(standIn, "point")} by a stand-in bot.`),
    list("Refused", refusals.map(refusalLine)),
    list("Answers", answers.map(answerLine)),
  );
}

/**
 * The one press that sets homework on a class's mistakes.
 * @param {import("../api/types.js").ClassView} view
 * @param {string} token
 * @param {AbortSignal} signal
 */
function followUp({ id, title, homework }, token, signal) {
  const error = errorLine();
  const set = guarded(error, async () => {
    if (signal.aborted) return; // a second tap, while the new homework's page is opened
    const made = await setHomeworkOnMistakes(id, token);
    rememberClass({ id: made.id, title, status: "playing", homework: true }, made.token ?? "");
    if (!signal.aborted) location.assign(links.class(made.id));
  });
  const label = homework ? "Set the missed puzzles again" : "Set homework on these mistakes";
  return h("div", { class: "stack screen-only" }, h("p", {}, button(label, set)), error);
}

/** @param {import("../api/types.js").ReportBody} report @param {HTMLElement} setter */
const lessonSections = ({ pupils, mistakes }, setter) => [
  pupils.length > 0 && section("The class", overview(pupils)),
  section("Commonest mistakes", mistakes.length > 0 && setter, mistakeTable(mistakes)),
  pupils.length > 0 &&
    h(
      "div",
      { class: "report-pupils stack" },
      h("h2", {}, "Each pupil"),
      h("div", {}, pupils.map(pupilCard)),
    ),
];

/** @param {import("../api/types.js").HomeworkReport} work @param {HTMLElement} setter */
function homeworkSections(work, setter) {
  const isMissed = work.puzzles.some(({ totals: t }) => t.after_help + t.not_solved + t.started);
  return [
    work.pupils.length > 0 && section("The class", markBook(work)),
    section("Each puzzle", isMissed && setter, puzzleList(work)),
  ];
}

/** @param {import("../main.js").Visit} visit */
export async function reportPage({ parts: [id], signal }) {
  const [report, view, token] = await asTeacher(id, (own) =>
    Promise.all([readReport(id, own), viewClass(id, own), own]),
  );
  const { title, homework } = report;
  const [what, setter] = [homework ? "homework" : "class", followUp(view, token, signal)];
  // A browser names a printed PDF after the title.
  setTitle(`${title}: report`);
  const error = errorLine();
  /** @param {string} name @param {"pupils" | "details"} rows */
  const download = (name, rows) =>
    guarded(error, async () =>
      saveFile(`${title} ${name}.csv`, await reportSheet(id, token, rows)),
    );
  const remove = guarded(error, () => removeClass(view, token));
  const isOn = view.tables.some(({ status }) => status === "playing");
  const kept = view.kept_days
    ? `The server deletes this ${what} ${counted(view.kept_days, "day")} after it was last ${homework ? "worked on" : "played"} or changed.`
    : `The server keeps this ${what} until you delete it.`;
  return h(
    "div",
    { class: "page stack report" },
    h(
      "p",
      { class: "spread screen-only" },
      linkButton(`Back to the ${what}`, links.class(id)),
      h(
        "span",
        { class: "row" },
        button("Marks as CSV", download("marks", "pupils"), {
          class: "button primary",
          title: "One row for each pupil",
        }),
        button("Details as CSV", download("report", "details"), {
          title: `A row for each ${homework ? "pupil's puzzle" : "play, mistake and answer"}`,
        }),
        button("Print", () => print()),
        button(`Delete the ${what}`, remove),
      ),
    ),
    error,
    h("h1", {}, h("bdi", {}, title), ": report"),
    h(
      "p",
      { class: "quiet" },
      `${counted((homework ?? report).pupils.length, "pupil")}. `,
      isOn && "Games are still in play, so this is the work so far. ",
      h("span", { class: "screen-only" }, kept),
    ),
    homework ? homeworkSections(homework, setter) : lessonSections(report, setter),
  );
}
