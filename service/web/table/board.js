// Draws the board, as a grid with a single stop for the Tab key.

import { h, unseen } from "../lib/dom.js";
import { capitalised, counted, listed, squareName } from "../lib/words.js";
import { PREMIUMS, premiumMark } from "../parts/premium.js";
import { tile, tileLabel } from "../parts/tile.js";
import { Bench, faceOf } from "./bench.js";
import { centreOf, readingOrder, sameSquare, squareOf } from "./squares.js";

/** @import { Cell, LaidTile, Square } from "../api/types.js" */
/** @import { Box } from "./bench.js" */
/** @import { Hand } from "./hand.js" */

/** @param {Square[]} squares @param {Square} square */
const holds = (squares, square) => squares.some((other) => sameSquare(other, square));

/** @param {Square} square @param {Box} rules */
function emptySquare(square, rules) {
  const kind = rules.premiums.find((premium) => sameSquare(premium, square))?.kind;
  if (!kind) return { mark: "", name: "empty" };
  const { mark, name } = PREMIUMS[kind];
  return sameSquare(square, centreOf(rules.board_size))
    ? { mark: premiumMark(kind, "★"), name: `centre star, ${name}` }
    : { mark: premiumMark(kind, mark), name };
}

/** @param {LaidTile} placement @param {number | undefined} points */
const filledSquare = ({ symbol, wild }, points) => ({
  mark: tile(symbol, { wild, points }),
  name: tileLabel(symbol, { wild, points }),
});

/** The board's squares, row by row. @param {number} size */
function squaresOf(size) {
  const indexes = [...Array(size).keys()];
  return indexes.map((row) => indexes.map((col) => ({ row, col })));
}

/**
 * A board to look at, with the tiles of one play ringed.
 * @param {Box} box
 * @param {LaidTile[]} board The tiles before the play.
 * @param {LaidTile[]} [play]
 */
export function stillBoard(box, board, play = []) {
  const bench = new Bench(box);
  const tiles = [...board, ...play];
  /** @param {Square} square */
  function cell(square) {
    const placement = tiles.find((other) => sameSquare(other, square));
    const { mark } = placement
      ? filledSquare(placement, bench.pointsOf(faceOf(placement)))
      : emptySquare(square, box);
    return h("div", { class: holds(play, square) ? "square fresh" : "square" }, mark);
  }
  const ringed = listed(play.map((laid) => `${laid.symbol} on ${squareName(laid)}`));
  const label = `Board with ${counted(board.length, "tile")}${ringed && `, and then ${ringed}`}`;
  return h(
    "div",
    { class: "board", role: "img", "aria-label": label },
    squaresOf(box.board_size).map((row) => h("div", {}, row.map(cell))),
  );
}

export class Board {
  /** @type {{square: Square, cell: HTMLElement, shown?: string}[]} */
  #squares = [];
  /** @type {Square[]} */
  #faults = [];
  /** @type {number | null} */
  #score = null;

  /** @param {Hand} hand */
  constructor(hand) {
    this.hand = hand;
    this.element = h(
      "div",
      { class: "board", role: "grid", "aria-label": "Board", "aria-describedby": "board-help" },
      squaresOf(hand.size).map((row) =>
        h("div", { role: "row" }, ...row.map((square) => this.#cell(square))),
      ),
    );
    hand.watch(() => this.#draw());
  }

  /**
   * Shows the referee's opinion of the tiles that are laid.
   * @param {Cell[]} faults @param {number | null} [score]
   */
  mark(faults, score = null) {
    this.#faults = faults.map(squareOf);
    this.#score = score;
    this.#draw();
  }

  /** @param {FocusOptions} [options] */
  focus(options) {
    const { cursor } = this.hand;
    this.#squares.find(({ square }) => sameSquare(square, cursor))?.cell.focus(options);
  }

  /** @param {Square} square */
  #cell(square) {
    const cell = h("div", {
      class: "square",
      role: "gridcell",
      "data-row": square.row,
      "data-col": square.col,
      onclick: () => this.hand.backlog.add(() => this.hand.tapSquare(square)),
    });
    this.#squares.push({ square, cell });
    return cell;
  }

  #draw() {
    const { bench, cursor, arrow, clue } = this.hand;
    const { placements: laid, latest } = bench;
    const tiles = [...bench.board, ...laid];
    const last = [...laid].sort(readingOrder).pop();
    const hadFocus = this.element.contains(document.activeElement);
    for (const entry of this.#squares) {
      const { square, cell } = entry;
      const placement = tiles.find((other) => sameSquare(other, square));
      const [isLaid, isCursor] = [holds(laid, square), sameSquare(square, cursor)];
      const isClue = !placement && clue !== null && sameSquare(square, clue);
      const note = isLaid ? ", not played yet" : isClue ? ", the clue's square" : "";
      const shown = JSON.stringify([placement, note]);
      if (shown !== entry.shown) this.#fill(cell, square, placement, note);
      entry.shown = shown;
      cell.tabIndex = isCursor ? 0 : -1;
      cell.classList.toggle("free", !placement);
      cell.classList.toggle("laid", isLaid);
      cell.classList.toggle("clue", isClue);
      cell.classList.toggle("latest", holds(latest, square));
      cell.classList.toggle("fault", holds(this.#faults, square));
      cell.dataset.arrow = (isCursor && bench.tiles.length > 0 && arrow) || "";
      cell.dataset.score = last && placement === last ? String(this.#score ?? "") : "";
    }
    if (hadFocus) this.focus({ preventScroll: !arrow });
  }

  /**
   * @param {HTMLElement} cell @param {Square} square
   * @param {LaidTile | undefined} placement @param {string} note
   */
  #fill(cell, square, placement, note) {
    const { mark, name } = placement
      ? filledSquare(placement, this.hand.bench.pointsOf(faceOf(placement)))
      : emptySquare(square, this.hand.bench.box);
    const label = `${capitalised(squareName(square))}: ${name}${note}`;
    cell.replaceChildren(mark, unseen(label));
  }
}
