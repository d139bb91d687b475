// The keyboard on the board.

import { layTyped } from "../api/client.js";
import { announce } from "../lib/dom.js";
import { listed, squareName } from "../lib/words.js";
import { nameOf, WILD } from "../parts/elements.js";
import { messageOf } from "../parts/form.js";
import { chooseWild } from "./hand.js";
import { readingOrder } from "./squares.js";

/** @import { Direction, Square } from "../api/types.js" */
/** @import { RackTile } from "./bench.js" */
/** @import { Hand } from "./hand.js" */
/** @import { Remarks } from "./remarks.js" */

export const KEYS = [
  ["Arrows", "Move about the board."],
  ["Space", "Switch between across and down."],
  ["H2O, Ca(OH)2", "Lay that formula, using the tiles on its way. Si is one tile, and SI two."],
  ["?", "Lay a wild, or put one in place of a tile that you typed and lack."],
  ["Backspace", "Take back a tile, or a key that laid none."],
  ["Escape", "Take back all of them."],
  ["Enter", "Play, if all that you typed was laid."],
];

export const LONGEST_TEXT = 40;

/**
 * What has been typed at one go.
 * @typedef {object} Run
 * @property {string} text
 * @property {string[]} wilds The element of each "?".
 * @property {Square} from
 * @property {Direction} direction
 * @property {RackTile[]} tiles Those that it laid.
 *
 * @typedef {object} Outcome
 * @property {string} fault Why that is not all of the text.
 * @property {boolean} [isUnread] The server could not be asked.
 * @property {Square} cursor Where it left the cursor.
 * @property {string} layout Where it left the bench's tiles.
 */

/** Keeps the whole text and has the server lay it afresh, so that no part of it can be forgotten. */
export class Typist {
  /** The bench is changing because the text has grown. */
  isAdding = false;
  /** @type {(Run & Outcome) | null} */
  #run = null;
  /** The run that the server is reading. @type {Run | null} */
  #asked = null;
  /** The latest keys. Those that wait go to the server together. */
  #keys = { text: "", send: async () => {} };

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
    return run?.fault ? `${run.text}: ${run.fault}` : "";
  }

  get #layout() {
    return JSON.stringify(this.hand.bench.placements.sort(readingOrder));
  }

  /** @param {string} character */
  type(character) {
    const { bench, backlog } = this.hand;
    if (character === WILD && bench.tiles.some(({ face }) => face === WILD)) {
      // Asked at once, so that the next keys go to the dialog however slow the server is.
      const choice = chooseWild();
      backlog.add(async () => {
        const symbol = await choice;
        if (symbol) await this.#extend(WILD, [symbol]);
      });
    } else if (backlog.endsWith(this.#keys.send)) {
      this.#keys.text += character;
    } else {
      const keys = { text: character, send: () => this.#extend(keys.text, []) };
      this.#keys = keys;
      backlog.add(keys.send);
    }
  }

  backspace() {
    const run = this.#run;
    if (!run?.fault) return this.hand.backspace();
    const text = run.text.slice(0, -1);
    return this.#lay({ ...run, text, wilds: run.wilds.slice(0, text.split(WILD).length - 1) });
  }

  /** Says what the fault is, or tries again if it was the network's. */
  insist() {
    const run = this.#run;
    if (run?.isUnread) this.hand.backlog.add(() => this.#run === run && this.#lay(run));
    else this.remarks.complain(this.fault);
  }

  forget() {
    this.#run = null;
    this.#ask(null);
    this.remarks.complain("");
  }

  /** @param {Run | null} run */
  #ask(run) {
    this.#asked = run;
    this.remarks.showTyping(run?.text ?? null);
  }

  /** @param {string} more @param {string[]} wilds */
  #extend(more, wilds) {
    const { cursor, arrow } = this.hand;
    /** @type {Run} */
    const fresh = { text: "", wilds: [], from: cursor, direction: arrow ?? "across", tiles: [] };
    // Each move makes a new cursor, so the same one means that nothing came in between.
    const run = this.#run?.cursor === cursor ? this.#run : fresh;
    const text = (run.text + more).slice(0, LONGEST_TEXT);
    const all = [...run.wilds, ...wilds].slice(0, LONGEST_TEXT);
    return this.#lay({ ...run, text, wilds: all }, run !== fresh);
  }

  /** @param {Run} run */
  #request({ text, wilds, from, direction, tiles }) {
    const { bench } = this.hand;
    const rack = bench.tiles.flatMap((tile) =>
      !tile.laid || tiles.includes(tile) ? tile.face : [],
    );
    const board = bench.onBoard.filter((tile) => !tiles.some(({ laid }) => laid === tile));
    const stock = bench.isEndless ? { rack: [...new Set(rack.sort())], endless: true } : {};
    return { text, wilds, rack: rack.sort(), ...stock, board, ...from, direction };
  }

  /** @param {Run} run @returns {Promise<void>} */
  async #lay(run, isAdding = false) {
    const { hand } = this;
    const request = this.#request(run);
    this.#ask(run);
    const answer = await layTyped(request).catch(messageOf);
    if (this.#asked !== run) return;
    // Another player's tiles may have landed meanwhile.
    if (JSON.stringify(request) !== JSON.stringify(this.#request(run)))
      return this.#lay(run, isAdding);
    this.#ask(null);
    if (typeof answer === "string") {
      this.#run = {
        ...run,
        fault: answer,
        isUnread: true,
        cursor: hand.cursor,
        layout: this.#layout,
      };
      return this.remarks.complain(this.fault);
    }
    const { placements, fault } = answer;
    const before = this.#layout;
    this.isAdding = isAdding;
    const tiles = hand.bench.layOut(placements, run.tiles);
    this.isAdding = false;
    hand.aim(placements[placements.length - 1] ?? run.from, run.direction);
    if (run.text && (placements.length || !fault)) hand.aim(hand.nextFree() ?? hand.cursor);
    const advice = fault ? `${fault.message} Backspace corrects it.` : "";
    const outcome = { fault: advice, isUnread: false, cursor: hand.cursor, layout: this.#layout };
    this.#run = { ...run, tiles, ...outcome };
    this.remarks.complain(fault?.unfinished ? "" : this.fault);
    const fresh = placements
      .filter((tile) => !before.includes(JSON.stringify(tile)))
      .map((tile) => `${nameOf(tile.symbol)} on ${squareName(tile)}`);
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
  /** @param {number} down @param {number} across */
  const step = (down, across) => () =>
    hand.aim({ row: clamp(hand.cursor.row + down), col: clamp(hand.cursor.col + across) });
  /** @type {Record<string, () => unknown>} */
  const steps = {
    ArrowUp: step(-1, 0),
    ArrowDown: step(1, 0),
    ArrowLeft: step(0, -1),
    ArrowRight: step(0, 1),
    Home: step(0, -hand.size),
    End: step(0, hand.size),
  };
  /** @type {Record<string, () => unknown>} */
  const commands = {
    " ": () => (hand.held ? hand.tapSquare(hand.cursor) : hand.turn()),
    Enter: () => (hand.held ? hand.tapSquare(hand.cursor) : play()),
    Backspace: () => typist.backspace(),
    Delete: () => typist.backspace(),
    Escape: recall,
  };
  return (event) => {
    const { key } = event;
    if (isShortcut(event)) return;
    if (key in steps) hand.backlog.add(steps[key]);
    else if (!hand.bench.tiles.length) return;
    else if (key in commands) hand.backlog.add(commands[key]);
    else if (key.length === 1) typist.type(key);
    else return;
    event.preventDefault();
  };
}

/** AltGr, which many keyboards need for a bracket, counts as Ctrl and Alt. @param {KeyboardEvent} event */
const isShortcut = (event) =>
  (event.ctrlKey || event.metaKey || event.altKey) && !event.getModifierState("AltGraph");

/**
 * Whether a key was meant for the board although the focus is elsewhere, as on a page just opened.
 * @param {KeyboardEvent} event
 */
export function isForBoard(event) {
  const { key, target } = event;
  if (!(target instanceof Element) || isShortcut(event)) return false;
  if (target.closest('input, select, textarea, dialog, [role="grid"]')) return false;
  return /^[\w(?[]$/.test(key) || (target.matches("main, body") && /^(Arrow.*| )$/.test(key));
}
