// A turn's position as a puzzle.

import { attemptPosition } from "../api/puzzles.js";
import { h, linkButton, setTitle } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { solver } from "../puzzles/solver.js";

/**
 * @param {import("./study.js").Study} study
 * @param {import("../api/types.js").ReviewTurn} turn One with a `best`.
 * @param {AbortSignal} signal
 */
export function retryScreen(study, turn, signal) {
  const title = `Turn ${study.numberOf(turn)} again`;
  const dearest = (study.summary?.costliest ?? []).map((place) => study.review.turns[place]);
  const next = dearest.find((other) => other !== turn && !study.isRevealed(other));
  // A new search may get further than one that was cut short.
  const task =
    turn.best && turn.complete
      ? `Find a play that scores ${counted(turn.best.score, "point")}.`
      : "Find the play that scores most.";
  setTitle(`${title} · Review`);
  return h(
    "div",
    { class: "stack review-retry" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, title),
      h("a", { class: "review-exit", href: study.link() }, "Summary"),
    ),
    solver({
      puzzle: { task, name: null, board: turn.board, rack: turn.rack },
      rules: study.box,
      judge: (placements, misses, charges) =>
        attemptPosition({ ...study.position(turn), placements, misses, charges }),
      last: study.lastAttempt(turn),
      onResult: (result) => study.noteAttempt(turn, result),
      after: [
        linkButton("Compare with the game", study.link(turn)),
        next &&
          linkButton(`Try turn ${study.numberOf(next)}`, study.link(next, true), {
            class: "button primary",
          }),
      ],
      signal,
    }),
  );
}
