// The buttons under the rack. The view's `actions` say which moves are open.

import { ApiError, failedWith } from "../api/client.js";
import { announce, button, h } from "../lib/dom.js";
import { confirmed } from "../parts/dialog.js";
import { exchangeTiles } from "./exchange.js";
import { offerHints } from "./hints.js";

/** @import { Move } from "../api/types.js" */

/**
 * @param {import("./connection.js").Connection} connection
 * @param {import("./laying.js").Laying} laying
 * @param {import("./table-bench.js").TableBench} bench
 */
export function controls(connection, laying, bench) {
  const { board, hand, remarks } = laying;

  /** @param {string} label @param {() => void} action */
  const inOrder = (label, action) => button(label, () => hand.backlog.add(action));

  /** Tiles may still be moved while it is under way. @param {() => unknown} action */
  function attempt(action) {
    remarks.attempt(action);
  }

  async function play() {
    const { placements, charges } = bench;
    if (!laying.isReady()) return;
    try {
      await connection.move({ type: "play", placements, charges });
    } catch (failure) {
      // Red tiles say that the chemistry is wrong, so a formula in the wrong place gets none.
      const isChemistry = failure instanceof ApiError && failedWith(failure, "invalid_formula");
      if (isChemistry) board.mark(failure.problem.cells ?? []);
      throw failure;
    }
  }

  async function pass() {
    const laid = bench.placements.length ? " Your laid tiles come back." : "";
    if (await confirmed("Pass?", `You score nothing and keep your rack.${laid}`, "Pass")) {
      await connection.move({ type: "pass" });
    }
  }

  async function end() {
    const consequence = "The tiles on your rack count against you, and you get your rank.";
    if (await confirmed("End the game?", consequence, "End it")) {
      await connection.move({ type: "end" });
    }
  }

  function shuffle() {
    bench.shuffle();
    announce(`Your rack: ${bench.spare.map(({ face }) => face).join(", ")}.`);
  }

  /**
   * @param {string} label
   * @param {Move["type"]} type The move that must be open.
   * @param {() => unknown} action
   */
  function moveButton(label, type, action) {
    const control = inOrder(label, () => attempt(action));
    control.classList.toggle("primary", action === play);
    connection.watch(() => {
      control.disabled = !connection.view.actions.includes(type);
    });
    return control;
  }

  const { kind, rules } = connection.view;
  const element = h(
    "div",
    { class: "controls" },
    inOrder("Recall", () => laying.recall()),
    inOrder("Shuffle", shuffle),
    moveButton("Exchange", "exchange", () => exchangeTiles(connection, bench)),
    kind === "solitaire" ? moveButton("End game", "end", end) : moveButton("Pass", "pass", pass),
    rules.hints && moveButton("Hint", "play", () => offerHints(connection, hand)),
    moveButton("Play", "play", play),
  );
  return { element, play: () => attempt(play) };
}
