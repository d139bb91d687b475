// One player's part of a review, and which of its answers the visitor has asked to see.

import { links } from "../lib/links.js";
import { load, save } from "../lib/storage.js";
import { nameOf, WILD } from "../parts/elements.js";
import { RECORD } from "./sources.js";

/** @import { AttemptResult, ReviewTurn, Rules } from "../api/types.js" */

/**
 * @typedef {object} Progress
 * @property {number[]} seen The versions of the turns whose best play has been shown.
 * @property {boolean} showsAll
 * @property {{version: number, result: AttemptResult}} [trying] The attempt that is under way.
 */

/**
 * @param {string} id @param {number} seat
 * @param {Record<string, string>} [more]
 */
export function reviewLink(id, seat, more = {}) {
  const start = id === RECORD ? `#/review?seat=${seat}` : links.review(id, seat);
  return [start, String(new URLSearchParams(more))].filter(Boolean).join("&");
}

export class Study {
  /** @type {Progress} */
  #progress;

  /** @param {string} id @param {import("./sources.js").Opened} opened @param {Rules} base */
  constructor(id, { review, seat }, base) {
    this.id = id;
    this.review = review;
    this.seat = seat;
    this.name = review.players.find((player) => player.seat === seat)?.name ?? "";
    this.turns = review.turns.filter((turn) => turn.seat === seat);
    this.summary = review.summaries.find((summary) => summary.seat === seat);
    const [{ variants, rules }] = review.rulesets;
    const tiles = Object.entries({ ...rules.tile_values, [WILD]: 0 }).map(([symbol, points]) => ({
      symbol,
      points,
      name: nameOf(symbol),
      count: 1,
    }));
    /** The best play is then the hint's, which puts school formulas before points. */
    this.isJunior = variants.includes("junior");
    /** The game's own tiles, on the board that every game has. */
    this.box = { tiles, variants, premiums: base.premiums, board_size: base.board_size };
    this.#progress = load(`review/${id}`, "sessionStorage") ?? { seen: [], showsAll: false };
  }

  /** People count from 1. @param {ReviewTurn} turn */
  numberOf(turn) {
    return this.turns.indexOf(turn) + 1;
  }

  /** The address of a turn, or without one of the summary. @param {ReviewTurn} [turn] */
  link(turn, isTrying = false) {
    const key = isTrying ? "try" : "turn";
    return reviewLink(this.id, this.seat, turn && { [key]: String(this.numberOf(turn)) });
  }

  /** The start of any request about a turn's position. @param {ReviewTurn} turn */
  position({ ruleset, board, rack }) {
    return { ...this.review.rulesets[ruleset], board, rack };
  }

  /** Whether to show a turn's best play. One that cost nothing leaves no puzzle. @param {ReviewTurn} turn */
  isRevealed({ version, cost }) {
    return !cost || this.showsAll || this.#progress.seen.includes(version);
  }

  get showsAll() {
    return this.#progress.showsAll;
  }

  set showsAll(showsAll) {
    this.#keep({ showsAll });
  }

  /** @param {ReviewTurn} turn */
  reveal({ version }) {
    this.#keep({ seen: [...new Set([...this.#progress.seen, version])] });
  }

  /** @param {ReviewTurn} turn */
  lastAttempt({ version }) {
    const { trying } = this.#progress;
    return trying?.version === version ? trying.result : null;
  }

  /** @param {ReviewTurn} turn @param {AttemptResult} result */
  noteAttempt(turn, result) {
    if (result.solution) this.reveal(turn);
    this.#keep({ trying: result.solution ? undefined : { version: turn.version, result } });
  }

  /** @param {Partial<Progress>} changes */
  #keep(changes) {
    this.#progress = { ...this.#progress, ...changes };
    save(`review/${this.id}`, this.#progress, "sessionStorage");
  }
}
