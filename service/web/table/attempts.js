// In a class the preview catches most mistakes before they are played. So that the teacher still
// learns of them, a rejected formula is reported if it lay on the board a while and was given up.

import { noteAttempt } from "../api/client.js";

/** @import { AttemptRequest, Placement } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

const PONDERED_MS = 2000;

/** @param {Placement[]} placements */
const keysOf = (placements) => placements.map(({ row, col, symbol }) => [row, col, symbol].join());

/** @param {Placement[]} whole @param {Placement[]} part */
const includes = (whole, part) => keysOf(part).every((key) => keysOf(whole).includes(key));

export class Attempts {
  /** The rejected play on the board. @type {{play: AttemptRequest, since: number} | null} */
  #rejected = null;
  /** This turn's plays that counted, or that the teacher knows of. @type {Placement[][]} */
  #settled = [];

  /** @param {Connection} connection @param {import("./typing.js").Typist} typist */
  constructor(connection, typist) {
    const { bench } = typist.hand;
    this.connection = connection;
    connection.turnEnds.watch(() => {
      this.#rejected = null;
      this.#settled = [];
    });
    let tiles = connection.view.board.length;
    bench.watch(() => {
      const { length } = connection.view.board;
      // The C of NaC gives way to Cl as the next key is typed, and that is no change of mind.
      if (typist.isAdding || length !== tiles) this.#rejected = null;
      tiles = length;
      const before = this.#rejected?.play.placements ?? [];
      if (!includes(bench.placements, before)) this.#giveUp();
      else if (bench.placements.length > before.length) this.#rejected = null;
    });
    connection.beforeMove = (move) => {
      if (move.type === "pass" || move.type === "exchange") this.#giveUp();
      // The server records a refused play itself.
      if (move.placements) this.#settled.push(move.placements);
    };
  }

  /** The pupil has been shown a verdict. @param {AttemptRequest} play @param {string} code Its reason. */
  judged(play, code) {
    if (code === "valid_play") this.#settled.push(play.placements);
    const since = this.#rejected?.since ?? Date.now();
    this.#rejected = code === "invalid_formula" ? { play, since } : null;
  }

  #giveUp() {
    const { connection } = this;
    const [rejected, { view, token }] = [this.#rejected, connection];
    this.#rejected = null;
    if (!rejected || !view.in_class || !view.actions.includes("play")) return;
    const { play, since } = rejected;
    // Taking a longer play apart passes through its stages again.
    const isStage = this.#settled.some((longer) => includes(longer, play.placements));
    if (isStage || Date.now() - since < PONDERED_MS) return;
    this.#settled.push(play.placements);
    // Queued, so that it arrives before the move that ends the turn. Its loss troubles no pupil.
    connection.queued(() => noteAttempt(view.id, token, play)).catch(() => {});
  }
}
