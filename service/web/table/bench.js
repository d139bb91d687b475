// A position, and what a player has done with it that the server does not know of: the order of
// the rack, the tiles laid but not yet played, and the charges stated.

import { Observable } from "../lib/observable.js";
import { WILD } from "../parts/elements.js";
import { sameSquare } from "./squares.js";

/** @import { ChargeBody, LaidTile, Rules, Square } from "../api/types.js" */
/** @typedef {{face: string, laid: LaidTile | null}} RackTile */
/** @typedef {Pick<Rules, "tiles" | "premiums" | "board_size">} Box The tiles and the squares. */

/**
 * @typedef {object} Position
 * @property {LaidTile[]} board
 * @property {string[] | null} rack With none, any tile of the set may be laid, as on a real board.
 * @property {Square[]} [latest] The tiles of the last play, which the board marks.
 */

export class Bench extends Observable {
  /** The tiles that have been played. @type {LaidTile[]} */
  board = [];
  /** @type {Square[]} */
  latest = [];
  /** @type {RackTile[]} */
  tiles = [];
  /** @type {ChargeBody[]} */
  charges = [];
  /** There is no rack, and so always a spare tile of each face. */
  isEndless = false;

  /** @param {Box} box @param {Position} [position] */
  constructor(box, position) {
    super();
    this.box = box;
    if (position) this.setUp(position);
  }

  /** Starts afresh, with nothing laid. @param {Position} position */
  setUp({ board, rack, latest = [] }) {
    this.board = board;
    this.latest = latest;
    this.isEndless = !rack;
    this.tiles = (rack ?? []).map((face) => ({ face, laid: null }));
    this.#relaid();
  }

  get placements() {
    return this.tiles.flatMap((tile) => tile.laid ?? []);
  }

  /** Those played, and those only laid. */
  get onBoard() {
    return [...this.board, ...this.placements];
  }

  /** The tiles that are still on the rack. */
  get spare() {
    return this.tiles.filter((tile) => !tile.laid);
  }

  /** @param {Square} square */
  tileAt(square) {
    return this.tiles.find(({ laid }) => laid && sameSquare(laid, square));
  }

  /** @param {Square} square */
  isFree(square) {
    return !this.onBoard.some((tile) => sameSquare(tile, square));
  }

  /** @param {string} face */
  pointsOf(face) {
    return this.box.tiles.find(({ symbol }) => symbol === face)?.points;
  }

  /** @param {RackTile} tile @param {Square} square @param {string} symbol */
  lay(tile, { row, col }, symbol) {
    tile.laid = { row, col, symbol, wild: tile.face === WILD };
    this.#relaid();
  }

  /** @param {RackTile[]} [tiles] By default all of them. */
  recall(tiles = this.tiles) {
    for (const tile of tiles) tile.laid = null;
    this.#relaid();
  }

  /**
   * Lays out several tiles at once, and gives those that it took.
   * @param {LaidTile[]} placements
   * @param {RackTile[]} [replaced] Taken back first. By default all of them.
   */
  layOut(placements, replaced = this.tiles) {
    for (const tile of replaced) tile.laid = null;
    const taken = placements.flatMap((placement) => {
      const tile = this.spare.find(({ face }) => face === faceOf(placement));
      if (tile) tile.laid = placement;
      this.#restock();
      return tile ?? [];
    });
    this.#relaid();
    return taken;
  }

  /** @param {ChargeBody[]} charges */
  stateCharges(charges) {
    this.charges = charges;
    this.changed();
  }

  /** @param {RackTile} tile @param {number} slot */
  reorder(tile, slot) {
    if (!this.tiles.includes(tile)) return;
    this.tiles = this.tiles.filter((other) => other !== tile);
    this.tiles.splice(slot, 0, tile);
    this.changed();
  }

  shuffle() {
    const drawn = this.tiles.map((tile) => ({ tile, lot: Math.random() }));
    this.tiles = drawn.sort((a, b) => a.lot - b.lot).map(({ tile }) => tile);
    this.changed();
  }

  /** A charge belongs to one formula, so it goes when the tiles change. */
  #relaid() {
    this.#restock();
    this.stateCharges([]);
  }

  #restock() {
    if (!this.isEndless) return;
    const spare = new Set(this.spare.map(({ face }) => face));
    const lacking = this.box.tiles.filter(({ symbol }) => !spare.has(symbol));
    this.tiles.push(...lacking.map(({ symbol }) => ({ face: symbol, laid: null })));
  }
}

/** The tile that a placement takes from the rack. @param {LaidTile} placement */
export const faceOf = ({ symbol, wild }) => (wild ? WILD : symbol);
