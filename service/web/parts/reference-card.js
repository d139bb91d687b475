import { dataTable, h } from "../lib/dom.js";
import { ionTable } from "./ions.js";
import { tileRow } from "./tile.js";

/** @param {import("../api/types.js").Rules} rules */
export const referenceCard = (rules) =>
  h(
    "div",
    { class: "stack" },
    dataTable(
      "Reference card",
      ["Formula", "Name", "Tiles"],
      rules.reference_card.map(({ display, name, tiles }) => [display, name, tileRow(tiles)]),
    ),
    h("p", {}, h("b", {}, "Ions. "), "In a salt, their charges add up to zero."),
    ionTable(rules.ions),
  );
