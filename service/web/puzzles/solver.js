// One puzzle to solve. Practice, homework, today's puzzle and a game's review all show this.

import { h } from "../lib/dom.js";

/** @import { AttemptResult, ChargeBody, LaidTile, Puzzle, Rules } from "../api/types.js" */

/**
 * @typedef {object} Solving
 * @property {Pick<Puzzle, "task" | "name" | "board" | "rack">} puzzle
 * @property {Pick<Rules, "tiles" | "premiums" | "board_size" | "variants">} rules For the tiles'
 *   points and the board's squares.
 * @property {(placements: LaidTile[], misses: number, charges: ChargeBody[]) =>
 *   Promise<AttemptResult>} judge No placements ask for help.
 * @property {AttemptResult | null} [last] The last answer, to carry on from.
 * @property {(result: AttemptResult) => unknown} [onResult] It is over once there is a `solution`.
 * @property {import("../lib/dom.js").Child} [after] Shown once it is over, such as a Next button.
 * @property {AbortSignal} signal
 */

/** @param {Solving} solving */
export function solver({ puzzle }) {
  return h("section", {}, puzzle.task);
}
