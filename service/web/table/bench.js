// What a player has done that the server does not know of: the order of the rack, the tiles laid
// but not yet played, and the charges stated. It is saved, so that a reload loses none of it.

import { Observable } from "../lib/observable.js";
import { load, save } from "../lib/storage.js";
import { WILD } from "../parts/elements.js";
import { sameSquare } from "./squares.js";
import { hasMoved } from "./turn.js";

/** @import { ChargeBody, GameView, LaidTile, Square } from "../api/types.js" */
/** @typedef {{face: string, laid: LaidTile | null}} RackTile */

/** The seat whose rack is on view. @param {GameView} view */
const ownerOf = ({ rack, seat }) => (rack ? seat : null);

export class Bench extends Observable {
  /** @type {RackTile[]} */
  tiles = [];
  /** @type {ChargeBody[]} */
  charges = [];
  /** The tiles chosen for an exchange. @type {Set<RackTile>} */
  offered = new Set();
  /** @type {GameView} */
  #view;

  /** @param {import("./connection.js").Connection} connection */
  constructor(connection) {
    super();
    this.#view = connection.view;
    this.#restore(connection.view);
    connection.watch(() => this.#follow(connection.view));
  }

  get placements() {
    return this.tiles.flatMap((tile) => tile.laid ?? []);
  }

  /** Those played, and those only laid. */
  get onBoard() {
    return [...this.#view.board, ...this.placements];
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
    return this.#view.rules.tiles.find(({ symbol }) => symbol === face)?.points;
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
      return tile ?? [];
    });
    this.#relaid();
    return taken;
  }

  /** @param {ChargeBody[]} charges */
  stateCharges(charges) {
    this.charges = charges;
    this.#keep();
  }

  /** @param {RackTile} tile @param {number} slot */
  reorder(tile, slot) {
    if (!this.tiles.includes(tile)) return;
    this.tiles = this.tiles.filter((other) => other !== tile);
    this.tiles.splice(slot, 0, tile);
    this.#keep();
  }

  shuffle() {
    const drawn = this.tiles.map((tile) => ({ tile, lot: Math.random() }));
    this.tiles = drawn.sort((a, b) => a.lot - b.lot).map(({ tile }) => tile);
    this.#keep();
  }

  /** A charge belongs to one formula, so it goes when the tiles change. */
  #relaid() {
    this.stateCharges([]);
  }

  /** @param {GameView} view */
  #follow(view) {
    const isCovered = (/** @type {RackTile} */ { laid }) =>
      laid && (view.result || view.board.some((tile) => sameSquare(tile, laid)));
    if (this.#view.actions.includes("play") && hasMoved(this.#view, view)) {
      // Tiles that were played or exchanged are gone, and any other that was laid comes back.
      this.tiles = this.tiles.filter((tile) => !isCovered(tile) && !this.offered.has(tile));
      for (const tile of this.tiles) tile.laid = null;
      this.charges = [];
    }
    if (ownerOf(view) !== ownerOf(this.#view)) {
      // Tiles that were laid are as secret as the rack, so they come and go with it.
      this.#save();
      this.#restore(view);
    }
    this.#view = view;

    // Tiles keep their places and new ones join at the end. Of equal tiles, those laid leave.
    const drawn = [...(view.rack ?? [])];
    const leaving = [...this.spare, ...this.tiles.filter((tile) => tile.laid)].filter((tile) => {
      const place = drawn.indexOf(tile.face);
      if (place >= 0) drawn.splice(place, 1);
      return place < 0;
    });
    const covered = this.tiles.filter(isCovered);
    this.tiles = [
      ...this.tiles.filter((tile) => !leaving.includes(tile)),
      ...drawn.map((face) => ({ face, laid: null })),
    ];
    if (covered.length || leaving.length) this.recall(covered);
    else this.#keep();
  }

  /** @param {GameView} view */
  #restore(view) {
    const seat = ownerOf(view);
    const saved = seat === null ? null : load(`benches/${view.id}`)?.[seat];
    this.tiles = saved?.tiles ?? [];
    this.charges = saved?.charges ?? [];
  }

  #keep() {
    this.#save();
    this.changed();
  }

  #save() {
    const { id, result } = this.#view;
    const seat = ownerOf(this.#view);
    const [key, own] = [`benches/${id}`, { tiles: this.tiles, charges: this.charges }];
    if (result) save(key, null);
    else if (seat !== null) save(key, { ...load(key), [seat]: own });
  }
}

/** The tile that a placement takes from the rack. @param {LaidTile} placement */
export const faceOf = ({ symbol, wild }) => (wild ? WILD : symbol);
