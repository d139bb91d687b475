import { dataTable } from "../lib/dom.js";
import { tileRow } from "./tile.js";

/** @param {import("../api/types.js").RulesBody} rules */
export const referenceCard = (rules) =>
  dataTable(
    "Reference card",
    ["Formula", "Name", "Tiles"],
    rules.reference_card.map(({ display, name, tiles }) => [display, name, tileRow(tiles)]),
  );
