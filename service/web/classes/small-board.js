// A board to look at and not to play on. Only its tiles are elements, since a class has many.

import { h, refill } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { tile } from "../parts/tile.js";
import { sameSquare } from "../table/squares.js";

/** @import { LaidTile, Rules, Square } from "../api/types.js" */

/** @param {HTMLElement} element @param {Square} square */
function placed(element, { row, col }) {
  element.style.gridArea = `${row + 1} / ${col + 1}`;
  return element;
}

/** @param {Rules} rules */
export function smallBoard({ board_size: size, premiums }) {
  const element = h("div", { class: "small-board", role: "img" });
  element.style.setProperty("--size", String(size));
  const marks = premiums.map((square) => placed(h("i", { "data-kind": square.kind }), square));
  /** @type {LaidTile[] | undefined} */
  let shown;

  /** The tiles that are new since the last call are ringed. @param {LaidTile[]} tiles */
  function show(tiles) {
    if (JSON.stringify(tiles) === JSON.stringify(shown)) return;
    const before = shown ?? tiles;
    const drawn = tiles.map((laid) => {
      const face = placed(tile(laid.symbol, { wild: laid.wild }), laid);
      face.classList.toggle("fresh", !before.some((old) => sameSquare(old, laid)));
      return face;
    });
    shown = tiles;
    element.setAttribute("aria-label", `Board with ${counted(tiles.length, "tile")}`);
    refill(element, marks, drawn);
  }

  return { element, show };
}
