// The board, in pieces to join.

import { h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { PREMIUMS } from "../parts/premium.js";
import { centreOf, sameSquare } from "../table/squares.js";
import { batches, sheet } from "./sheet.js";

/** @import { Rules, Square } from "../api/types.js" */

const SQUARES_ACROSS_A_SHEET = 8;
const CIRCLE = "M50 6a44 44 0 1 0 0 88a44 44 0 1 0 0-88z";
const HEXAGON = "M50 3L94 26V74L50 97L6 74V26z";

/** Drawn in SVG, which prints even where backgrounds don't. @param {string} path */
function outline(path) {
  const [svg, shape] = ["svg", "path"].map((tag) =>
    document.createElementNS("http://www.w3.org/2000/svg", tag),
  );
  svg.setAttribute("viewBox", "0 0 100 100");
  shape.setAttribute("d", path);
  svg.append(shape);
  return svg;
}

/** @param {string} kind @param {string} [mark] */
export const inkedPremium = (kind, mark = PREMIUMS[kind].mark) =>
  h(
    "span",
    { class: "inked", "data-kind": kind },
    outline(kind.endsWith("letter") ? CIRCLE : HEXAGON),
    h("b", {}, mark),
    h("span", {}, PREMIUMS[kind].name),
  );

/** Those along the top and the left are numbered. @param {Square} square @param {Rules} rules */
function paperSquare(square, { premiums, board_size: size }) {
  const { row, col } = square;
  const kind = premiums.find((premium) => sameSquare(premium, square))?.kind;
  return h(
    "div",
    { class: "cell", "data-square": `${row},${col}` },
    kind && inkedPremium(kind, sameSquare(square, centreOf(size)) ? "★" : undefined),
    row * col === 0 && h("i", {}, row + col + 1),
  );
}

/** @param {number} side The sheets along each side. @param {number} own This sheet's number. */
function key(side, own) {
  const numbers = Array.from({ length: side * side }, (_, n) => n + 1);
  const piece = (/** @type {number} */ number) =>
    h("td", { class: number === own && "own" }, number);
  return h(
    "table",
    { class: "key", "aria-label": "How the sheets fit" },
    batches(numbers, side).map((row) => h("tr", {}, row.map(piece))),
  );
}

/** @param {Rules} rules */
export function boardSheets(rules) {
  const spans = batches([...Array(rules.board_size).keys()], SQUARES_ACROSS_A_SHEET);
  const side = spans.length;
  return spans.flatMap((rows, down) =>
    spans.map((cols, across) => {
      const number = down * side + across + 1;
      const [left, above] = [across > 0 && number - 1, down > 0 && number - side];
      const [right, below] = [across < side - 1 && number + 1, down < side - 1 && number + side];
      /** @param {(number | false)[]} numbers */
      const named = (numbers) => listed(numbers.flatMap((n) => (n ? `sheet ${n}` : [])));
      const steps = [
        (right || below) &&
          `Cut along the dashes, and glue each cut edge onto the strip of ${named([right, below])}.`,
        (left || above) && `This sheet goes under ${named([above, left])}.`,
        "Line up the squares, and then trim round the whole board.",
      ];
      /** @param {string} edge @param {number | false} over */
      const strip = (edge, over) =>
        over && h("p", { class: `strip ${edge}` }, `Glue sheet ${over} here`);
      /** @param {string} edge */
      const cut = (edge) => h("p", { class: `cut ${edge}` }, "✂︎ cut");
      const squares = rows.map((row) =>
        h(
          "div",
          {},
          cols.map((col) => paperSquare({ row, col }, rules)),
        ),
      );
      const label = `Rows ${rows[0] + 1} to ${rows[0] + rows.length}, columns ${cols[0] + 1} to ${cols[0] + cols.length}`;
      return sheet(
        "board-sheet",
        `Board: sheet ${number} of ${side * side}`,
        h(
          "div",
          { class: "assembly" },
          key(side, number),
          h("p", {}, steps.filter(Boolean).join(" ")),
        ),
        h(
          "div",
          { class: "piece", role: "img", "aria-label": label },
          strip("top", above),
          strip("left", left),
          h("div", { class: "cells" }, squares),
          right && cut("right"),
          below && cut("bottom"),
        ),
      );
    }),
  );
}
