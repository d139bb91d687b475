// A day's result as a few lines of text. They name no substance, tile or square.

import { announce, button, h } from "../lib/dom.js";
import { absolute } from "../lib/links.js";
import { counted } from "../lib/words.js";
import { field } from "../parts/form.js";
import { dayName, dayOf, streaks } from "./days.js";

/** @import { Outcome } from "../puzzles/practice.js" */

const GOOD_TURN = 10;
// Not emoji, which a school's older computers show as empty boxes.
const KEY = `In the deal, ★ is a turn of ${GOOD_TURN} points or more, ● a smaller one, and ○ a swap.`;
/** @type {Record<Outcome, string>} */
export const PUZZLE_WORDS = {
  first: "solved first time",
  helped: "solved after help",
  unsolved: "not solved",
};

/** @param {import("./days.js").Deal} deal */
export const dealWords = ({ score, rank }) => `${counted(score, "point")}, ${rank}`;

/** @param {number | null} points */
const turnMark = (points) => (points === null ? "○" : points < GOOD_TURN ? "●" : "★");

/** @param {string} date */
function resultLines(date) {
  const [{ puzzle, deal }, { current }] = [dayOf(date), streaks(date)];
  return [
    `Molecular Scrabble, ${dayName(date)}`,
    puzzle && `Puzzle: ${PUZZLE_WORDS[puzzle]}`,
    deal && `Deal: ${dealWords(deal)}`,
    deal?.turns.map(turnMark).join(" "),
    current > 1 && `${current} days in a row`,
    absolute("#/today"),
  ].filter(Boolean);
}

/** The text, with a button that copies it. Null until there is a result. @param {string} date */
export function sharing(date) {
  const { puzzle, deal } = dayOf(date);
  if (!puzzle && !deal) return null;
  const lines = resultLines(date);
  const text = h("textarea", { readonly: true, rows: lines.length, wrap: "off" }, lines.join("\n"));
  const copy = button("Copy the result", () => {
    text.focus({ preventScroll: true });
    text.setSelectionRange(0, text.value.length);
    // Not navigator.clipboard, which browsers withhold from a plain http:// address.
    const isCopied = document.execCommand("copy");
    copy.textContent = isCopied ? "Copied" : "Copy it by hand";
    announce(copy.textContent);
    if (isCopied) copy.focus();
  });
  const label = "Your result, which gives nothing away";
  return h(
    "div",
    { class: "stack sharing" },
    field(label, text),
    copy,
    deal && h("p", { class: "quiet" }, KEY),
  );
}
