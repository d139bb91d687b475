// The rules in words, for the guide and for the printed sheet. The referee supplies every figure.

import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { tileRow } from "./tile.js";

/** @import { Rules } from "../api/types.js" */

/** @param {Rules} rules */
export const tileCount = ({ tiles }) => tiles.reduce((sum, { count }) => sum + count, 0);

/** @param {Rules} rules */
export const ruleTexts = ({ rack_size: rackSize, bonuses, solitaire_swaps: swaps }) => ({
  laying: `You hold ${rackSize} tiles, and each is one atom. Lay them in one line, across or down,
    to spell a formula of two or more. The first play covers the star; later ones touch what is
    there, and every line that they make must be a formula too. A single tile is enough if it
    extends a formula, as O turns CO into CO₂. If you are stuck, exchange or pass.`,
  brackets: h(
    "p",
    {},
    "No tile has a number or a bracket, so spell them out. Ca(OH)₂ is laid as repeats, ",
    tileRow(["Ca", "O", "H", "O", "H"]),
    ", or multiplied out, ",
    tileRow(["Ca", "O", "O", "H", "H"]),
    ".",
  ),
  scoring: `A formula earns the points in the bottom corners of its tiles, old and new. Every
    formula that your play makes or extends scores, crossings included. Under a tile that you have
    just laid, a circle multiplies that tile and a hexagon the whole formula. The star is a hexagon,
    so it doubles the first play.`,
  bonuses: `Laying all ${rackSize} tiles at once is a Full Reaction, worth ${bonuses.full_reaction}
    more. With the Biology Bonus on, each formula found in the human body earns ${bonuses.biology}
    more. Both are added after multiplying. A wild is any element you choose, and scores nothing.`,
  ending: `Once the bag is empty, the first to lay their last tile ends the game and gains what the
    others still hold. Two rounds of passes end it too. Tiles left on a rack count against it.`,
  solitaire: `Solitaire has no passes and only ${counted(swaps, "swap")} with the bag. Clear the bag
    and your rack for a Clean Bench, worth ${bonuses.clean_bench}, or stop when you like and take
    your rank.`,
});

/** @param {string} title @param {...import("../lib/dom.js").Child} content A string is a paragraph. */
export const section = (title, ...content) =>
  h(
    "section",
    { class: "stack" },
    h("h2", {}, title),
    ...content.map((part) => (typeof part === "string" ? h("p", {}, part) : part)),
  );
