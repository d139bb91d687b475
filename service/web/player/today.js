// The ways in to today's puzzle and deal.

import { startDeal } from "../api/daily.js";
import { collected } from "../collection.js";
import { button, h, linkButton } from "../lib/dom.js";
import { links, revisit } from "../lib/links.js";
import { capitalised, counted } from "../lib/words.js";
import { errorLine, guarded } from "../parts/form.js";
import { seatName, sitDown } from "../table/seats.js";
import { dayOf, streaks, today } from "./days.js";
import { dealTable, noteDeal } from "./games.js";
import { dealWords, PUZZLE_WORDS } from "./sharing.js";

/**
 * Opens a date's deal, which is dealt only once.
 * @param {string} date @param {HTMLElement} error @param {AbortSignal} signal
 */
export const dealOpener = (date, error, signal) =>
  guarded(error, async () => {
    if (date !== today()) return revisit();
    // These are read at the press, since another tab may have begun it.
    const begun = dealTable(date);
    if (begun) return location.assign(links.table(begun));
    if (dayOf(date).deal) return location.assign("#/today");
    const admission = await startDeal(date, seatName());
    noteDeal(admission.id, date);
    sitDown(admission, signal);
  });

/** Such as "3 days in a row", or nothing until there are two. */
export function streakLine() {
  const { current } = streaks();
  return current > 1 && h("span", { class: "chip" }, `${current} days in a row`);
}

/** The front page's card. @param {AbortSignal} signal */
export function todayCard(signal) {
  const date = today();
  const { puzzle, deal } = dayOf(date);
  const error = errorLine();
  /** @param {string} title @param {string} state */
  const label = (title, state) => h("span", {}, h("b", {}, title), " ", h("small", {}, state));
  const puzzleState = puzzle ? capitalised(PUZZLE_WORDS[puzzle]) : "The same for all";
  const dealState = deal ? dealWords(deal) : dealTable(date) ? "Carry on" : "A short Solitaire";
  const { length } = collected();
  const made = length ? `${counted(length, "substance")} made` : "And your bests";
  renewEachDay(signal);
  const option = { class: "button option" };
  return h(
    "section",
    { class: "card stack today" },
    h("div", { class: "spread" }, h("h2", {}, "Today"), streakLine()),
    h(
      "div",
      { class: "ways" },
      linkButton(label("Today's puzzle", puzzleState), "#/today", option),
      button(label("Today's deal", dealState), dealOpener(date, error, signal), option),
      linkButton(label("Your collection", made), "#/collection", option),
    ),
    error,
  );
}

/** Builds a page anew if it was left open, and is seen on a later date. @param {AbortSignal} signal */
export function renewEachDay(signal) {
  const date = today();
  const check = () => today() !== date && revisit();
  document.addEventListener("visibilitychange", check, { signal });
}
