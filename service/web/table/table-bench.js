// The bench at a hosted table. It follows the game, and is saved, so that a reload loses nothing.

import { load, save } from "../lib/storage.js";
import { Bench } from "./bench.js";
import { sameSquare } from "./squares.js";
import { hasMoved } from "./turn.js";

/** @import { GameView, Rules } from "../api/types.js" */
/** @import { RackTile } from "./bench.js" */

/** The seat whose rack is on view. @param {GameView} view */
const ownerOf = ({ rack, seat }) => (rack ? seat : null);

/** The tiles of the latest play that is on the board. @param {GameView} view */
const latestPlay = ({ moves }) =>
  moves.filter((move) => move.placements && move.outcome !== "taken_back").pop()?.placements ?? [];

export class TableBench extends Bench {
  /** The tiles chosen for an exchange. @type {Set<RackTile>} */
  offered = new Set();
  /** @type {GameView} */
  #view;

  /** @param {import("./connection.js").Connection} connection @param {Rules} rules */
  constructor(connection, rules) {
    super({ ...rules, tiles: connection.view.rules.tiles });
    this.#view = connection.view;
    this.#restore(connection.view);
    this.watch(() => this.#save());
    connection.watch(() => this.#follow(connection.view));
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
    this.board = view.board;
    this.latest = latestPlay(view);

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
    else this.changed();
  }

  /** @param {GameView} view */
  #restore(view) {
    const seat = ownerOf(view);
    const saved = seat === null ? null : load(`benches/${view.id}`)?.[seat];
    this.tiles = saved?.tiles ?? [];
    this.charges = saved?.charges ?? [];
  }

  #save() {
    const { id, result } = this.#view;
    const seat = ownerOf(this.#view);
    const [key, own] = [`benches/${id}`, { tiles: this.tiles, charges: this.charges }];
    if (result) save(key, null);
    else if (seat !== null) save(key, { ...load(key), [seat]: own });
  }
}
