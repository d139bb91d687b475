// The one rule for when a rack is on view. Every view passes through it before any screen gets it.
//
// No device shows a rack in a pause. A shared one shows it only to the player to move, from when
// they ask for it until they hide it, the game pauses, or anybody else has a go.

import { lonePlayer } from "./turn.js";

/** @import { GameView } from "../api/types.js" */

const GOES = ["play", "exchange", "pass", "accept", "challenge", "answer", "skip"];

/** @param {GameView} view @returns {GameView} */
function withoutRack(view) {
  // The counts of unseen tiles would tell it too.
  const unseen = { ...view.bag.unseen };
  for (const face of view.rack ?? []) unseen[face] = (unseen[face] ?? 0) + 1;
  return { ...view, rack: null, bag: { ...view.bag, unseen } };
}

export class Custody {
  /** Who asked for their rack, and at which version. @type {Pick<GameView, "turn" | "version"> | null} */
  #asked = null;

  /** The player to move has the device. @param {GameView} view */
  grant({ turn, version }) {
    this.#asked = { turn, version };
  }

  revoke() {
    this.#asked = null;
  }

  /**
   * The seat whose rack a shared device may show, if any. The moves count as well as the turn,
   * since a device that slept may have missed a whole round, or a pause and its end.
   * @param {GameView} view
   */
  holder(view) {
    if (view.result) return null;
    const { turn: seat, version } = this.#asked ?? { turn: null, version: Infinity };
    const hasLapsed = view.moves.some(
      (move) =>
        move.version > version &&
        (move.type === "pause" || (GOES.includes(move.type) && move.seat !== seat)),
    );
    return lonePlayer(view) ?? (view.turn === seat && !hasLapsed ? seat : null);
  }

  /** What the screens may have of a view. @param {GameView} view @param {boolean} isShared */
  shown(view, isShared) {
    const holder = this.holder(view);
    if (holder === null) this.revoke();
    if (isShared && (holder === null || holder !== view.seat)) {
      return { ...withoutRack(view), seat: null, actions: [] };
    }
    return view.paused ? withoutRack(view) : view;
  }
}
