// The score sheet in words: the standings, each turn with its arithmetic, and the result.

import { dataTable, h } from "../lib/dom.js";
import { bonusName, counted, figure } from "../lib/words.js";
import { displayed } from "../parts/verdict.js";

/** @import { ResultBody, ScoreSheet, SheetFormula, SheetLine } from "../api/types.js" */

/** @param {ScoreSheet} sheet */
export const standings = ({ players, turn, bag, result }) =>
  h(
    "ul",
    { class: "scoreboard", "aria-label": "Scores" },
    players.map(({ name, score }, seat) =>
      h(
        "li",
        { "aria-current": seat === turn && "true" },
        h("bdi", { class: "name" }, name),
        " ",
        h("b", { class: "score" }, figure(score)),
      ),
    ),
    !result &&
      h(
        "li",
        { class: "bag" },
        h("span", { class: "name" }, "Bag"),
        " ",
        h("b", { class: "score" }, bag),
      ),
  );

/** A rejected O·H·H is displayed as H₂O, which would seem to reject water. @param {SheetFormula} formula */
const titleOf = ({ valid, display, name, tiles }) =>
  valid ? [displayed(display), name && ` ${name}`] : [displayed(tiles.join("·")), " (rejected)"];

/** @param {SheetLine} line */
function deed({ type, taken_back: isTakenBack, score }) {
  if (type === "play") return isTakenBack ? "lost the turn" : `scored ${counted(score, "point")}`;
  return type === "pass" ? "passed" : "exchanged tiles";
}

/** @param {ScoreSheet} sheet @param {SheetLine} line */
export function turnLines({ players }, line) {
  const { seat, total, formulas = [], bonuses = [], reason, taken_back: isTakenBack } = line;
  /** @param {...import("../lib/dom.js").Child} words */
  const detail = (...words) => h("p", { class: "quiet" }, ...words);
  return [
    h(
      "p",
      { class: "spread" },
      h("b", {}, h("bdi", {}, players[seat].name), ` ${deed(line)}.`),
      h("span", { class: "quiet" }, `Total ${total}`),
    ),
    ...(isTakenBack
      ? []
      : formulas.map((formula) => detail(titleOf(formula), `: ${formula.arithmetic}`))),
    ...(isTakenBack ? [] : bonuses.map((bonus) => detail(bonusName(bonus)))),
    ...(reason?.code === "invalid_formula" ? [detail(reason.message)] : []),
  ];
}

/** The latest first. @param {ScoreSheet} sheet */
export const turnList = (sheet) =>
  sheet.lines.length
    ? h(
        "ol",
        { class: "ruled", reversed: true, "aria-label": "Turns" },
        sheet.lines.map((line) => h("li", {}, turnLines(sheet, line))).reverse(),
      )
    : h("p", { class: "quiet" }, "Each turn is written here, with its arithmetic.");

/** @param {ScoreSheet} sheet @param {ResultBody} result */
export function finalScores({ players }, { scores }) {
  const rows = scores.map(({ played, leftover, collected, bonus, total }, seat) => [
    h("bdi", {}, players[seat].name),
    played,
    figure(-leftover),
    `+${collected + bonus}`,
    h("b", {}, figure(total)),
  ]);
  const gain = players.length > 1 ? "Going out" : "Clean Bench";
  return dataTable("Final scores", ["Player", "Plays", "Tiles left", gain, "Final"], rows);
}
