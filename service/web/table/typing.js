// The keyboard on the board.

import { announce } from "../lib/dom.js";
import { listed, squareName } from "../lib/words.js";
import { nameOf, WILD } from "../parts/elements.js";
import { spell } from "./spelling.js";
import { readingOrder } from "./squares.js";

/** @import { Direction, Square } from "../api/types.js" */
/** @import { RackTile } from "./bench.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Remarks } from "./remarks.js" */

export const KEYS = [
  ["Arrows", "Move about the board."],
  ["Space", "Switch between across and down."],
  ["H2O, Ca(OH)2", "Lay those tiles. A capital starts a new tile: Si is one, and SI two."],
  ["?", "Lay a wild."],
  ["Backspace", "Take back a tile, or a key that laid none."],
  ["Escape", "Take back all of them."],
  ["Enter", "Play, if all that you typed was laid."],
];

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const LONGEST_TEXT = 40;

/**
 * What has been typed at one go.
 * @typedef {object} Run
 * @property {string} text
 * @property {Square} from
 * @property {Direction} direction
 * @property {RackTile[]} tiles Those that it laid.
 * @property {string} fault Why that is not all of the text.
 * @property {Square} cursor Where it left the cursor.
 * @property {string} layout Where it left the bench's tiles.
 */

/** Keeps the whole text and lays it afresh at each key, so that no part of it can be forgotten. */
export class Typist {
  /** @type {Run | null} */
  #run = null;

  /** @param {Hand} hand @param {Remarks} remarks */
  constructor(hand, remarks) {
    this.hand = hand;
    this.remarks = remarks;
    hand.bench.watch(() => {
      if (this.#run?.layout !== this.#layout) this.#run = null;
      if (!this.fault) remarks.complain("");
    });
  }

  /** Why the tiles on the board are not all that was typed. Empty if they are. */
  get fault() {
    const run = this.#run;
    return run?.fault ? `${run.text}: ${run.fault} Backspace corrects it.` : "";
  }

  get #layout() {
    return JSON.stringify(this.hand.bench.placements.sort(readingOrder));
  }

  /** @param {string} character */
  type(character) {
    const { bench, cursor, arrow } = this.hand;
    // Each move makes a new cursor, so the same one means that nothing came in between.
    const run = this.#run?.cursor === cursor ? this.#run : null;
    const wild = character === WILD && bench.spare.find(({ face }) => face === WILD);
    if (wild && !run?.fault && this.hand.nextFree()) {
      this.forget();
      this.hand.layNext(wild);
    } else if (run) {
      this.#lay({ ...run, text: (run.text + character).slice(0, LONGEST_TEXT) });
    } else {
      this.#lay({ text: character, from: cursor, direction: arrow ?? "across", tiles: [] });
    }
  }

  backspace() {
    if (this.#run?.fault) this.#lay({ ...this.#run, text: this.#run.text.slice(0, -1) });
    else this.hand.backspace();
  }

  forget() {
    this.#run = null;
    this.remarks.complain("");
  }

  /** @param {Pick<Run, "text" | "from" | "direction" | "tiles">} run */
  #lay({ text, from, direction, tiles: before }) {
    const { hand } = this;
    const { bench } = hand;
    const rack = [...before, ...bench.spare].map(({ face }) => face);
    const { laid, fault, isUnfinished } = spell(text, rack, hand.path(from, direction, before));
    const kept = before.filter(({ face }, place) => face === laid[place]?.symbol).length;
    const placements = laid.map((tile) => ({ ...tile, wild: false }));
    const tiles = bench.layOut(placements, before);
    const last = laid[laid.length - 1];
    hand.aim(last ?? from, direction);
    if (last) hand.aim(hand.nextFree() ?? last);
    this.#run = { text, from, direction, tiles, fault, cursor: hand.cursor, layout: this.#layout };
    this.remarks.complain(isUnfinished ? "" : this.fault);
    const fresh = laid.slice(kept).map((tile) => `${nameOf(tile.symbol)} on ${squareName(tile)}`);
    if (fresh.length) announce(`Laid ${listed(fresh)}.`);
  }
}

/**
 * @param {Hand} hand
 * @param {Typist} typist
 * @param {{play: () => void, recall: () => void}} controls
 * @returns {(event: KeyboardEvent) => void}
 */
export function boardKeys(hand, typist, { play, recall }) {
  const clamp = (/** @type {number} */ index) => Math.max(0, Math.min(hand.size - 1, index));
  /** @type {Record<string, () => void>} */
  const commands = {
    " ": () => (hand.held ? hand.tapSquare(hand.cursor) : hand.turn()),
    Enter: () => (hand.held ? hand.tapSquare(hand.cursor) : play()),
    Backspace: () => typist.backspace(),
    Delete: () => typist.backspace(),
    Escape: recall,
    Home: () => hand.aim({ ...hand.cursor, col: 0 }),
    End: () => hand.aim({ ...hand.cursor, col: hand.size - 1 }),
  };
  return (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) {
      const [down, across] = STEPS[key];
      hand.aim({ row: clamp(hand.cursor.row + down), col: clamp(hand.cursor.col + across) });
    } else if (!hand.bench.tiles.length) {
      return;
    } else if (key in commands) {
      commands[key]();
    } else if (key.length === 1) {
      typist.type(key);
    } else {
      return;
    }
    event.preventDefault();
  };
}
