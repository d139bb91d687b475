// The keyboard on the board.

import { elements, WILD } from "../parts/elements.js";

/** @import { Square } from "../api/types.js" */
/** @import { RackTile } from "./bench.js" */
/** @import { Hand } from "./hand.js" */

export const KEYS = [
  ["Arrows", "Move about the board."],
  ["Space", "Switch between across and down."],
  ["H2O, NaCl", "Lay those tiles. A capital starts a new tile: Si is one, and SI two."],
  ["?", "Lay a wild."],
  ["Backspace", "Take back a tile."],
  ["Escape", "Take back all of them."],
  ["Enter", "Play."],
];

/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

/** Turns characters into tiles, where a letter may be a whole symbol or only the first half. */
class Speller {
  /**
   * The last symbol typed, its tile if the rack had one, and where that left the cursor.
   * @type {{symbol: string, tile?: RackTile, cursor: Square} | null}
   */
  #last = null;

  /** @param {Hand} hand @param {(message: string) => void} complain */
  constructor(hand, complain) {
    this.hand = hand;
    this.complain = complain;
  }

  /** @param {string} character */
  type(character) {
    // Each move makes a new cursor, so the same one means that nothing came in between.
    const last = this.#last?.cursor === this.hand.cursor ? this.#last : null;
    const letter = character.toUpperCase();
    const pair = `${last?.symbol}${character.toLowerCase()}`;
    const isNewTile = this.#begins(letter) && (character === letter || !this.#spare(pair));
    const isHalfTyped = last && !last.tile && this.#begins(last.symbol);
    if (last && elements.has(pair) && (isHalfTyped || !isNewTile)) {
      if (last.tile) this.hand.takeBack(last.tile);
      this.#lay(pair);
    } else if (isHalfTyped) {
      this.#last = null;
      this.#refuse(last.symbol);
    } else if (/\d/.test(character)) {
      if (last?.tile?.laid) this.#repeat(last.symbol, Number(character) - 1);
    } else if (this.#begins(letter) && !this.#spare(letter)) {
      this.#last = { symbol: letter, cursor: this.hand.cursor };
    } else {
      this.#lay(letter);
    }
  }

  /** @param {string} symbol */
  #lay(symbol) {
    const tile = this.#spare(symbol);
    if (tile) this.hand.layNext(tile);
    else this.#refuse(symbol);
    this.#last = { symbol, tile, cursor: this.hand.cursor };
  }

  /** @param {string} symbol @param {number} times */
  #repeat(symbol, times) {
    for (let done = 0; done < times; done++) this.#lay(symbol);
    this.#last = null;
  }

  /** @param {string} symbol */
  #refuse(symbol) {
    const advice = this.#spare(WILD) ? " Type ? to lay a wild." : "";
    this.complain(`There is no ${symbol === WILD ? "wild" : symbol} on your rack.${advice}`);
  }

  /** @param {string} symbol */
  #spare(symbol) {
    return this.hand.bench.spare.find(({ face }) => face === symbol);
  }

  /** @param {string} letter */
  #begins(letter) {
    return this.hand.bench.spare.some(({ face }) => face.startsWith(letter));
  }
}

/**
 * @param {Hand} hand
 * @param {{play: () => void, complain: (message: string) => void}} controls
 * @returns {(event: KeyboardEvent) => void}
 */
export function boardKeys(hand, { play, complain }) {
  const speller = new Speller(hand, complain);
  const clamp = (/** @type {number} */ index) => Math.max(0, Math.min(hand.size - 1, index));
  /** @type {Record<string, () => void>} */
  const commands = {
    " ": () => (hand.held ? hand.tapSquare(hand.cursor) : hand.turn()),
    Enter: () => (hand.held ? hand.tapSquare(hand.cursor) : play()),
    Backspace: () => hand.backspace(),
    Delete: () => hand.backspace(),
    Escape: () => hand.bench.recall(),
    Home: () => hand.aim({ ...hand.cursor, col: 0 }),
    End: () => hand.aim({ ...hand.cursor, col: hand.size - 1 }),
  };
  return (event) => {
    const { key } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (key in STEPS) {
      const [down, across] = STEPS[key];
      hand.aim({ row: clamp(hand.cursor.row + down), col: clamp(hand.cursor.col + across) });
    } else if (key in commands) {
      commands[key]();
    } else if (/^[A-Za-z2-9?]$/.test(key)) {
      speller.type(key);
    } else {
      return;
    }
    event.preventDefault();
  };
}
