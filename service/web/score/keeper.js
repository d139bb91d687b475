// The turns taken on a real board. This browser keeps them, and the referee scores them.

import { keepScore } from "../api/box.js";
import { Observable } from "../lib/observable.js";
import { load, save } from "../lib/storage.js";

/** @import { Ruleset, ScoreSheet, SheetEnd, SheetTurn } from "../api/types.js" */

/** @typedef {Ruleset & {players: string[], turns: SheetTurn[], end?: SheetEnd}} Kept */

export const KEPT = "score-sheet";
/** The tiles of a play that is still being entered. */
export const DRAFT = "score-draft";

/** @returns {Kept | null} */
export const keptGame = () => load(KEPT);

/** @param {Kept | null} kept Null forgets the game. */
export function keepGame(kept) {
  save(KEPT, kept);
  save(DRAFT, null);
}

/** @param {Kept} kept @returns {Ruleset} */
export const rulesetOf = ({ mode, variants, tile_set, word_list }) => ({
  mode,
  variants,
  tile_set,
  word_list,
});

/** The game without its ending, or else without its last turn. @param {Kept} kept @returns {Kept} */
export const undone = ({ end, ...kept }) =>
  end ? kept : { ...kept, turns: kept.turns.slice(0, -1) };

export class Keeper extends Observable {
  /** The ending that was last undone, so that one wrong tile is soon put right. @type {SheetEnd | undefined} */
  undoneEnd;

  /** @param {Kept} kept @param {ScoreSheet} sheet @param {AbortSignal} signal */
  constructor(kept, sheet, signal) {
    super();
    this.kept = kept;
    this.sheet = sheet;
    this.signal = signal;
  }

  /** The game with one more turn, which is not yet kept. @param {SheetTurn} turn @returns {Kept} */
  with(turn) {
    return { ...this.kept, turns: [...this.kept.turns, turn] };
  }

  /**
   * Keeps a change, once the referee has scored it.
   * @param {Kept} kept @param {ScoreSheet} [scored] If it has been already.
   */
  async become(kept, scored) {
    const sheet = scored ?? (await keepScore(kept));
    // The page that has taken this one's place shows the game without the change.
    if (this.signal.aborted) return;
    this.undoneEnd = this.kept.end;
    [this.kept, this.sheet] = [kept, sheet];
    keepGame(kept);
    this.changed();
  }
}
