// Today's puzzle and today's deal, which are the same for everyone.

import { readDaily } from "../api/daily.js";
import { attemptPuzzle } from "../api/puzzles.js";
import { button, h, refill, setTitle } from "../lib/dom.js";
import { revisit } from "../lib/links.js";
import { WORD_LISTS } from "../lib/words.js";
import { errorLine } from "../parts/form.js";
import { dayName, dayOf, keepAnswer, lastAnswer, recordDay, today } from "../player/days.js";
import { dealTable } from "../player/games.js";
import { dealWords, sharing } from "../player/sharing.js";
import { dealOpener, renewEachDay, streakLine } from "../player/today.js";
import { outcomeOf } from "../puzzles/practice.js";
import { solver } from "../puzzles/solver.js";

/** @import { AttemptResult, Daily } from "../api/types.js" */

/** @param {Daily} daily @param {AbortSignal} signal */
function dealCard({ date, deal: { rounds, word_list: list } }, signal) {
  const [{ deal }, isBegun] = [dayOf(date), Boolean(dealTable(date))];
  const error = errorLine();
  const listName = WORD_LISTS[list].title.toLowerCase();
  const label = deal ? "See the board" : isBegun ? "Carry on" : "Play today's deal";
  const look = { class: deal ? "button" : "button primary" };
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Today's deal"),
    deal
      ? h("p", {}, `You scored ${dealWords(deal)}.`)
      : h(
          "p",
          {},
          `A Solitaire of ${rounds} turns under the ${listName}, with no hints. `,
          "Everyone draws the same tiles in the same order, and has one go.",
        ),
    (isBegun || !deal) && button(label, dealOpener(date, error, signal), look),
    error,
  );
}

/** @param {string} date */
function resultCard(date) {
  const text = sharing(date);
  return (
    text &&
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "spread" }, h("h2", {}, "Share"), streakLine()),
      text,
      h(
        "p",
        { class: "quiet" },
        "There is a new puzzle and a new deal at midnight. ",
        h("a", { href: "#/collection" }, "Your collection"),
      ),
    )
  );
}

/** @param {import("../main.js").Visit} visit */
export async function todayPage({ rules, signal }) {
  const daily = await readDaily(today());
  if (signal.aborted) return h("div");
  const { date, puzzle } = daily;
  setTitle("Today");
  const cards = h("div", { class: "today-cards" });
  const drawCards = () => refill(cards, dealCard(daily, signal), resultCard(date));
  const state = () => JSON.stringify([lastAnswer(date), dayOf(date), dealTable(date)]);
  let shown = state();

  /** @param {AttemptResult} result */
  function onResult(result) {
    keepAnswer(date, { id: puzzle.id, result });
    if (result.solution) recordDay(date, { puzzle: outcomeOf(result) });
    shown = state();
    if (result.solution) drawCards();
  }

  // Another tab may have gone on with the day, or forgotten it.
  addEventListener("storage", () => state() !== shown && revisit(), { signal });
  renewEachDay(signal);
  drawCards();
  const last = lastAnswer(date);
  return h(
    "div",
    { class: puzzle.name ? "page practice in-a-row" : "page practice" },
    h(
      "header",
      { class: "spread" },
      h("h1", {}, "Today's puzzle"),
      h("p", { class: "quiet" }, dayName(date)),
    ),
    solver({
      puzzle,
      rules,
      judge: (placements, misses) => attemptPuzzle(puzzle.id, { placements, misses }),
      last: last?.id === puzzle.id ? last.result : null,
      onResult,
      signal,
    }),
    cards,
  );
}
