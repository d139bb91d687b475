// Which of a review's formulas are new to this browser's player.

import { collected } from "../collection.js";
import { creditFor } from "../player/games.js";
import { knownTables, ownName } from "../table/seats.js";

/** @import { ReviewFormula } from "../api/types.js" */
/** @import { Study } from "./study.js" */

/** On a shared device, the browser's own player is the one with its name. @param {Study} study */
function isOwn({ id, seat, name }) {
  const own = knownTables().find((table) => table.id === id)?.seat;
  return own === null ? name === (ownName() || "Player 1") : own === seat;
}

/**
 * Gives a test for what the collection lacks, or lacked until this game.
 * @param {Study} study
 * @returns {(formula: ReviewFormula) => boolean}
 */
export function novelty(study) {
  const made = new Set(study.summary?.made.map(({ species }) => species));
  const held = collected().map(({ species }) => species);
  // The collection keeps its order, so what this game added comes after what it only made again.
  const count = isOwn(study) ? (creditFor(study.id)?.fresh ?? 0) : 0;
  const added = count ? held.filter((species) => made.has(species)).slice(-count) : [];
  return ({ species }) => !held.includes(species) || added.includes(species);
}
