// The buttons under the rack. The view's `actions` say which moves are open.

import { ApiError } from "../api/client.js";
import { announce, button, h } from "../lib/dom.js";
import { confirmed } from "../parts/dialog.js";
import { errorLine, guarded } from "../parts/form.js";
import { exchangeTiles } from "./exchange.js";
import { offerHints } from "./hints.js";

/** @import { Move } from "../api/types.js" */
/** @import { Board } from "./board.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Hand } from "./hand.js" */

/** @param {Connection} connection @param {Hand} hand @param {Board} board */
export function controls(connection, hand, board) {
  const { bench } = hand;
  const error = errorLine();

  /** @param {string} message */
  function complain(message) {
    error.textContent = message;
  }

  const play = guarded(error, async () => {
    const { placements, charges } = bench;
    if (!placements.length) return complain("Lay some tiles on the board first.");
    try {
      await connection.move({ type: "play", placements, charges });
      hand.rest();
    } catch (failure) {
      if (failure instanceof ApiError) board.mark(failure.problem.cells ?? []);
      throw failure;
    }
  });

  const pass = guarded(error, async () => {
    const consequence = "The tiles that you have laid go back to your rack.";
    if (bench.placements.length && !(await confirmed("Pass?", consequence, "Pass"))) return;
    recall();
    await connection.move({ type: "pass" });
  });

  const end = guarded(error, async () => {
    const consequence = "The tiles on your rack count against you, and you get your rank.";
    if (await confirmed("End the game?", consequence, "End it")) {
      await connection.move({ type: "end" });
    }
  });

  const hint = guarded(error, () => offerHints(connection, bench));

  function recall() {
    bench.recall();
    hand.rest();
  }

  function shuffle() {
    bench.shuffle();
    announce(`Your rack: ${bench.spare.map(({ face }) => face).join(", ")}.`);
  }

  /** @param {Move["type"]} type The move that must be open. @param {HTMLButtonElement} control */
  function needing(type, control) {
    connection.watch(() => {
      control.disabled = !connection.view.actions.includes(type);
    });
    return control;
  }

  const { kind, rules } = connection.view;
  const buttons = h(
    "div",
    { class: "controls" },
    button("Recall", recall),
    button("Shuffle", shuffle),
    needing("play", button("Play", play, { class: "button primary" })),
    needing(
      "exchange",
      button("Exchange", () => exchangeTiles(connection, bench)),
    ),
    kind === "solitaire" ? button("End game", end) : needing("pass", button("Pass", pass)),
    rules.hints && needing("play", button("Hint", hint)),
  );
  bench.watch(() => complain(""));
  return { element: h("div", { class: "stack" }, buttons, error), play, complain };
}
