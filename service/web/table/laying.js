// A board on which tiles are laid by tap, drag and keyboard: at a table, or in any position.

import { h } from "../lib/dom.js";
import { Board } from "./board.js";
import { startDrag } from "./drag.js";
import { Hand } from "./hand.js";
import { Remarks } from "./remarks.js";
import { boardKeys, isForBoard, KEYS, Typist } from "./typing.js";

/** A page shows `board.element`, `remarks.element`, and `rack(hand)` or `stacks(hand)`. */
export class Laying {
  remarks = new Remarks();

  /** @param {import("./bench.js").Bench} bench */
  constructor(bench) {
    this.bench = bench;
    this.hand = new Hand(bench);
    this.board = new Board(this.hand);
    this.typist = new Typist(this.hand, this.remarks);
  }

  /**
   * Starts to take keys and drags.
   * @param {HTMLElement} screen Holds the board and the rack.
   * @param {object} options
   * @param {() => void} options.play What Enter does.
   * @param {AbortSignal} options.signal
   * @param {() => boolean} [options.isOpen] Whether keys typed outside the board are meant for it.
   */
  listen(screen, { play, signal, isOpen = () => true }) {
    const { hand, board } = this;
    const takeKey = boardKeys(hand, this.typist, { play, recall: () => this.recall() });
    /** @param {KeyboardEvent} event */
    function takeStrayKey(event) {
      if (!isOpen() || !board.element.isConnected || !isForBoard(event)) return;
      board.focus();
      takeKey(event);
    }
    board.element.addEventListener("keydown", takeKey, { signal });
    addEventListener("keydown", takeStrayKey, { signal });
    screen.addEventListener("pointerdown", (event) => startDrag(hand, event), { signal });
    const help = KEYS.map((pair) => pair.join(": ")).join(" ");
    screen.append(h("p", { id: "board-help", hidden: true }, help));
  }

  /** Whether there is a play to send. If not, the player is told why. */
  isReady() {
    if (this.typist.fault) this.typist.insist();
    else if (!this.bench.placements.length)
      this.remarks.complain("Lay some tiles on the board first.");
    else return true;
    return false;
  }

  /** Takes back every tile that is laid. */
  recall() {
    this.typist.forget();
    this.bench.recall();
    this.hand.rest();
  }
}
