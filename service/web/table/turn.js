// Whose turn it is at this device, and when that turn is over.

import { isPerson } from "./players.js";

/** @import { GameView } from "../api/types.js" */

/**
 * Whether the seat of the earlier view has had its go since, even if it is now to move again.
 * @param {GameView} was @param {GameView} now
 */
export const hasMoved = ({ seat, turn, version }, now) =>
  seat !== null &&
  seat === turn &&
  (now.turn !== turn ||
    now.moves.some((m) => m.version > version && m.seat === seat && m.type !== "reseat"));

/** @param {GameView} was @param {GameView} now */
export const endsTurn = (was, now) =>
  hasMoved(was, now) ||
  was.seat !== now.seat ||
  was.status !== now.status ||
  was.paused !== now.paused;

/** In pass-and-play, one person among bots has nobody to hide a rack from. @param {GameView} view */
export function lonePlayer({ kind, players }) {
  const people = players.flatMap((player, seat) => (isPerson(player) ? seat : []));
  return kind === "pass_and_play" && people.length === 1 ? people[0] : null;
}
