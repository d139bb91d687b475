// A hint, a step at a time. The server gives each step, and counts it.

import { takeHint } from "../api/client.js";
import { announce, button, focusOn, h, refill } from "../lib/dom.js";
import { steady } from "../lib/steady.js";
import { counted, squareName } from "../lib/words.js";
import { ask } from "../parts/dialog.js";
import { errorLine, guarded } from "../parts/form.js";
import { displayed, markedName } from "../parts/verdict.js";
import { squareOf } from "./squares.js";

/** @import { Hint, SteppedHint } from "../api/types.js" */

/** @param {Hint} hint */
const describe = ({ formulas: [{ verdict }], score }) => [
  h("span", {}, "Lay ", displayed(verdict.display), " ", markedName(verdict)),
  " ",
  h("b", {}, counted(score, "point")),
];

/** @param {SteppedHint} hint @param {string[]} actions */
function clue({ exists, name, square }, actions) {
  if (!exists) {
    const advice = actions.includes("exchange") ? " Try exchanging some tiles." : "";
    return `The referee finds no play for this rack.${advice}`;
  }
  if (!square) return "There is a play for this rack. Can you find it?";
  const place = `first tile goes on the marked square: ${squareName(squareOf(square))}.`;
  return name ? ["Try ", h("b", {}, name), `. Your ${place}`] : `Your ${place}`;
}

/**
 * Opens at the step that this turn has reached, and at the last lays the play without playing it.
 * The dialog opens first, so that a late answer can only fill a dialog that is still wanted.
 * @param {import("./connection.js").Connection} connection
 * @param {import("./hand.js").Hand} hand
 */
export async function offerHints(connection, hand) {
  const told = h("div", { class: "stack", role: "status" }, "Looking for plays…");
  const error = errorLine();
  /** @type {(hint: Hint | null) => void} */
  let choose;

  const take = guarded(error, async (/** @type {number} */ step) => {
    const { id, version } = connection.view;
    const hint = await takeHint(id, connection.token, { step, version }).catch((failure) => {
      refill(told);
      throw failure;
    });
    await connection.refresh();
    const { actions, players, seat } = connection.view;
    if (!told.isConnected || seat === null) return;
    const { exists, square, play } = hint;
    hand.markClue(square ? squareOf(square) : null);
    refill(
      told,
      h("p", {}, clue(hint, actions)),
      play && button(describe(play), () => choose(play), { class: "button option" }),
      square && !play && button("See the square", () => choose(null), { class: "button primary" }),
      exists &&
        !play &&
        button(square ? "Show the play" : "Give me a clue", () => take(step + 1), {
          class: square ? "button" : "button primary",
        }),
      h("p", { class: "quiet" }, `You have taken ${counted(players[seat].hints, "hint")}.`),
    );
    focusOn(told);
    steady("dialog button");
  });

  const chosen = await ask("Hint", (/** @type {typeof choose} */ answer) => {
    choose = answer;
    take(Math.max(1, connection.view.hint_step));
    return [told, error];
  });
  if (!chosen) return;
  hand.bench.layOut(chosen.placements);
  announce("The hint is laid on the board, ready to play.");
}
