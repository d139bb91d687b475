// Every tile of the set, each the size of a square. Neighbours share a line, so one cut parts them.

import { h } from "../lib/dom.js";
import { tile } from "../parts/tile.js";
import { batches, sheet } from "./sheet.js";

const [ACROSS, DOWN] = [8, 10];

/** @param {import("../api/types.js").Rules} rules @param {string} title The tile set's. */
export function tileSheets({ tiles }, title) {
  const bag = tiles.flatMap((kind) => Array.from({ length: kind.count }, () => kind));
  const pages = batches(bag, ACROSS * DOWN);
  return pages.map((page, place) => {
    const cells = page.map(({ symbol, points }) =>
      h("div", { class: "cell" }, tile(symbol, { points })),
    );
    const label = `${page.length} of the ${bag.length} tiles`;
    return sheet(
      "tile-sheet",
      `${title}: sheet ${place + 1} of ${pages.length}`,
      h("p", {}, `${label}. Print on card, or glue onto it, and cut along every line.`),
      h(
        "div",
        { class: "cells", role: "img", "aria-label": label },
        batches(cells, ACROSS).map((row) => h("div", {}, row)),
      ),
    );
  });
}
