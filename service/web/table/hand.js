// How tiles get from the rack to the board: the tile that is held, and the arrow on the board.

import { announce } from "../lib/dom.js";
import { Observable } from "../lib/observable.js";
import { squareName } from "../lib/words.js";
import { nameOf, WILD } from "../parts/elements.js";
import { chooseElement } from "../parts/periodic-table.js";
import { Backlog } from "./backlog.js";
import { centreOf, ray, sameSquare } from "./squares.js";

/** @import { Direction, Square } from "../api/types.js" */
/** @import { Bench, RackTile } from "./bench.js" */

export const chooseWild = () => chooseElement("Which element is the wild?");

export class Hand extends Observable {
  /** Every key and tap that moves a tile goes through it. */
  backlog = new Backlog();
  /** The square that a hint has named. @type {Square | null} */
  clue = null;
  /** @type {RackTile | null} */
  held = null;
  /** The way that the cursor's arrow points, while it shows. @type {Direction | null} */
  arrow = null;

  /** @param {Bench} bench */
  constructor(bench) {
    super();
    this.bench = bench;
    this.size = bench.box.board_size;
    this.cursor = centreOf(this.size);
    bench.watch(() => {
      if (this.held && !bench.spare.includes(this.held)) this.held = null;
      this.changed();
    });
  }

  /** @param {Square} square @param {Direction | null} [arrow] */
  aim({ row, col }, arrow = this.arrow ?? "across") {
    this.cursor = { row, col };
    this.arrow = arrow;
    this.changed();
  }

  rest() {
    this.held = null;
    this.aim(this.cursor, null);
  }

  /** @param {Square | null} square */
  markClue(square) {
    this.clue = square;
    this.changed();
  }

  turn() {
    this.aim(this.cursor, this.arrow === "down" ? "across" : "down");
    announce(`Laying ${this.arrow}.`);
  }

  /** @param {RackTile} tile */
  tapTile(tile) {
    if (this.arrow && this.nextFree()) {
      this.layNext(tile);
    } else {
      this.held = this.held === tile ? null : tile;
      this.changed();
    }
  }

  /** @param {Square} square */
  tapSquare(square) {
    const laid = this.bench.tileAt(square);
    if (this.held && this.bench.isFree(square)) {
      this.aim(square, null);
      this.put(this.held, square);
    } else if (laid) {
      this.takeBack(laid);
    } else if (!this.arrow || !sameSquare(square, this.cursor)) {
      this.aim(square, "across");
    } else if (this.arrow === "across") {
      this.turn();
    } else {
      this.rest();
    }
  }

  /**
   * Only a wild has to wait for an answer; any other tile is down at once.
   * @param {RackTile} tile @param {Square} square @param {() => void} [then]
   */
  put(tile, square, then) {
    /** @param {string | null} symbol */
    const lay = (symbol) => {
      if (!symbol || !this.bench.tiles.includes(tile) || !this.bench.isFree(square)) return;
      this.bench.lay(tile, square, symbol);
      announce(`Laid ${nameOf(symbol)} on ${squareName(square)}.`);
      then?.();
    };
    if (tile.face === WILD && !tile.laid) chooseWild().then(lay);
    else lay(tile.laid?.symbol ?? tile.face);
  }

  /** Lays a tile at the arrow, which moves on to the next free square. @param {RackTile} tile */
  layNext(tile) {
    const square = this.nextFree();
    if (square) this.put(tile, square, () => this.aim(this.nextFree() ?? square));
  }

  /** @param {RackTile} tile */
  takeBack(tile) {
    if (tile.laid) this.aim(tile.laid, this.arrow);
    this.bench.recall([tile]);
    announce(`Took back ${nameOf(tile.face)}.`);
  }

  /** Takes back the nearest of one's own tiles at or behind the cursor. */
  backspace() {
    const [tile] = this.#ray(-1).flatMap((square) => this.bench.tileAt(square) ?? []);
    if (tile) this.takeBack(tile);
  }

  nextFree() {
    return this.#ray(1).find((square) => this.bench.isFree(square));
  }

  /** @param {1 | -1} step */
  #ray(step) {
    return ray(this.cursor, this.arrow ?? "across", step, this.size);
  }
}
