// A tile, drawn as a cell of the periodic table.

import { h, unseen } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { elements, nameOf, WILD } from "./elements.js";

/** @typedef {{points?: number, wild?: boolean}} Markings `wild`: a wild stands for the element. */

/**
 * It is hidden from screen readers: whatever holds it says `tileLabel` instead.
 * @param {string} face
 * @param {Markings} [markings]
 */
export function tile(face, { points, wild } = {}) {
  const element = elements.get(face);
  return h(
    "span",
    {
      class: "tile",
      "aria-hidden": "true",
      "data-symbol": face,
      "data-metal": element?.metal,
      "data-wild": wild || face === WILD,
    },
    h("span", { class: "tile-number" }, element?.number),
    h("span", { class: "tile-symbol" }, face),
    h("span", { class: "tile-name" }, element?.name ?? "wild"),
    points !== undefined && h("span", { class: "tile-points" }, points),
  );
}

/** @param {string} face @param {Markings} [markings] */
export function tileLabel(face, { points, wild } = {}) {
  const name = face === WILD ? nameOf(face) : `${face}, ${wild ? "wild as " : ""}${nameOf(face)}`;
  return points === undefined ? name : `${name}, ${counted(points, "point")}`;
}

/**
 * @param {string} face
 * @param {Markings} markings
 * @param {import("../lib/dom.js").Attributes} attributes
 */
export const tileButton = (face, markings, attributes) =>
  h(
    "button",
    { type: "button", class: "tile-button", ...attributes },
    tile(face, markings),
    unseen(tileLabel(face, markings)),
  );

/** @param {string[]} faces */
export const tileRow = (faces) =>
  h(
    "span",
    { class: "tile-row", role: "img", "aria-label": faces.join(" ") },
    faces.map((face) => tile(face)),
  );
