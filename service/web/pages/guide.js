// How to play. The referee supplies every figure and verdict, so the page suits any host's box.

import { judgeTiles } from "../api/client.js";
import { dataTable, factList, h, setTitle } from "../lib/dom.js";
import { CHALLENGES, capitalised, counted, MODES } from "../lib/words.js";
import { premiumLegend } from "../parts/premium.js";
import { referenceCard } from "../parts/reference-card.js";
import { tileRow } from "../parts/tile.js";
import { statusBadge } from "../parts/verdict.js";
import { workedExample } from "../parts/worked-example.js";
import { KEYS } from "../table/typing.js";

/** @import { Rules } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */

const EXAMPLES = ["H H O", "Cl Na", "C C O O", "C H H", "He O"].map((text) => text.split(" "));

/** @param {string} title @param {...Child} content A string is a paragraph. */
const section = (title, ...content) =>
  h(
    "section",
    { class: "stack" },
    h("h2", {}, title),
    ...content.map((part) => (typeof part === "string" ? h("p", {}, part) : part)),
  );

/** @param {import("../lib/words.js").Choice[]} choices */
const glossary = (choices) => factList(choices.map((c) => [c.title, c.description]));

async function judgedExamples() {
  const [standard, theory] = await Promise.all([
    judgeTiles(EXAMPLES.map((tiles) => ({ tiles, mode: "standard" }))),
    judgeTiles(EXAMPLES.map((tiles) => ({ tiles, mode: "theory" }))),
  ]);
  const items = EXAMPLES.map((tiles, place) =>
    h(
      "li",
      { class: "stack" },
      h(
        "div",
        { class: "spread" },
        tileRow(tiles),
        h(
          "p",
          { class: "row quiet" },
          h("span", {}, "Standard ", statusBadge(standard.items[place].status)),
          h("span", {}, "Theory ", statusBadge(theory.items[place].status)),
        ),
      ),
      h("p", {}, standard.items[place].reason.message),
    ),
  );
  return h("ul", { class: "card ruled", "aria-label": "Examples" }, items);
}

/** @param {Rules} rules */
const tileTable = ({ tiles, valencies }) =>
  dataTable(
    "Tiles",
    ["Tile", "Element", "Points", "Count", "Valency"],
    tiles.map(({ symbol, name, points, count }) => [
      tileRow([symbol]),
      capitalised(name),
      points,
      count,
      symbol in valencies ? valencies[symbol].join(", ") || "none" : "any",
    ]),
  );

/** @param {Rules} rules */
const rankTable = ({ ranks }) =>
  dataTable(
    "Solitaire ranks in Standard Mode",
    ["Rank", "Score"],
    ranks.map(({ name, min_score: least }) => [name, least === null ? "any" : `${least} or more`]),
  );

/** @param {import("../main.js").Visit} visit */
export async function guidePage({ rules }) {
  setTitle("How to play");
  const { rack_size: rackSize, bonuses } = rules;
  const [examples, worked] = await Promise.all([judgedExamples(), workedExample(rules)]);
  const total = rules.tiles.reduce((sum, { count }) => sum + count, 0);
  return h(
    "div",
    { class: "page guide" },
    h("h1", {}, "How to play"),
    h(
      "div",
      { class: "chapters" },
      section(
        "Spell a formula",
        `You hold ${rackSize} tiles, and each is one atom. Lay them in one line, across or down,
        to spell a formula of two or more. The first play covers the star; later ones touch what is
        there, and every line that they make must be a formula too. A single tile is enough if it
        extends a formula, as O turns CO into CO₂. If you are stuck, exchange or pass.`,
        h(
          "p",
          {},
          "No tile has a number or a bracket, so spell them out. Ca(OH)₂ is laid as repeats, ",
          tileRow(["Ca", "O", "H", "O", "H"]),
          ", or multiplied out, ",
          tileRow(["Ca", "O", "O", "H", "H"]),
          ".",
        ),
        glossary(Object.values(MODES)),
        examples,
      ),
      section(
        "Score",
        `A formula earns the points in the bottom corners of its tiles, old and new. Every formula
        that your play makes or extends scores, crossings included. Under a tile that you have just
        laid, a circle multiplies that tile and a hexagon the whole formula. The star is a hexagon,
        so it doubles the first play.`,
        premiumLegend(),
        `Laying all ${rackSize} tiles at once is a Full Reaction, worth ${bonuses.full_reaction}
        more. With the Biology Bonus on, each formula found in the human body earns
        ${bonuses.biology} more. Both are added after multiplying. A wild is any element you choose,
        and scores nothing.`,
      ),
      worked && section("A worked example", worked),
      section(
        "Finish",
        `Once the bag is empty, the first to lay their last tile ends the game and gains what the
        others still hold. Two rounds of passes end it too. Tiles left on a rack count against it.`,
        `Solitaire has no passes and only ${counted(rules.solitaire_swaps, "swap")} with the bag.
        In a short game, each of those uses a round. Clear the bag and your rack for a Clean
        Bench, worth ${bonuses.clean_bench}, or stop when you like and take your rank.`,
        rankTable(rules),
      ),
      section(
        "Lay tiles",
        `Drag a tile, or tap it and then a square. Or tap a square first, again to turn its arrow
        down, and then your tiles in order. Tap a laid tile to take it back. On a shared device,
        slide the arrow to show your own tiles. From the keyboard:`,
        factList(KEYS.map(([key, effect]) => [h("kbd", {}, key), effect])),
      ),
      section("Variants", glossary([...rules.variants, ...Object.values(CHALLENGES)])),
    ),
    h(
      "div",
      { class: "chapters" },
      section("Reference card", referenceCard(rules)),
      section(`The ${total} tiles`, tileTable(rules)),
    ),
  );
}
