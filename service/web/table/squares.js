// Addresses on the board. Where a tile may go is the referee's business.

/** @import { Cell, Direction, Square } from "../api/types.js" */

/** @param {Square} a @param {Square} b */
export const sameSquare = (a, b) => a.row === b.row && a.col === b.col;

/** For `sort`. @param {Square} a @param {Square} b */
export const readingOrder = (a, b) => a.row - b.row || a.col - b.col;

/** @param {Cell} cell @returns {Square} */
export const squareOf = ([row, col]) => ({ row, col });

/** @param {number} size @returns {Square} */
export const centreOf = (size) => ({ row: (size - 1) / 2, col: (size - 1) / 2 });

/**
 * The squares from one to the board's edge, itself included.
 * @param {Square} from @param {Direction} direction @param {1 | -1} step @param {number} size
 */
export function ray(from, direction, step, size) {
  const axis = direction === "across" ? "col" : "row";
  const length = step > 0 ? size - from[axis] : from[axis] + 1;
  return Array.from({ length }, (_, n) => ({ ...from, [axis]: from[axis] + n * step }));
}
