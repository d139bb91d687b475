import { dataTable, h } from "../lib/dom.js";
import { ionTable } from "./ions.js";
import { tileRow } from "./tile.js";

/** @import { Rules } from "../api/types.js" */

/** @param {Rules} rules */
export const cardFormulas = (rules) =>
  dataTable(
    "Reference card",
    ["Formula", "Name", "Tiles"],
    rules.reference_card.map(({ display, name, tiles }) => [display, name, tileRow(tiles)]),
  );

/** @param {Rules} rules */
export const cardIons = (rules) => [
  h("p", {}, h("b", {}, "Ions. "), "In a salt, their charges add up to zero."),
  ionTable(rules.ions),
];

/** @param {Rules} rules */
export const referenceCard = (rules) =>
  h("div", { class: "stack" }, cardFormulas(rules), cardIons(rules));
