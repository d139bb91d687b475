// How to play. The referee supplies every figure and verdict, so the page suits any host's box.

import { judgeTiles } from "../api/client.js";
import { dataTable, factList, h, setTitle } from "../lib/dom.js";
import { CHALLENGES, capitalised, MODES } from "../lib/words.js";
import { premiumLegend } from "../parts/premium.js";
import { referenceCard } from "../parts/reference-card.js";
import { ruleTexts, section, tileCount } from "../parts/rule-texts.js";
import { tileRow } from "../parts/tile.js";
import { statusBadge } from "../parts/verdict.js";
import { workedExample } from "../parts/worked-example.js";
import { KEYS } from "../table/typing.js";

/** @import { Rules } from "../api/types.js" */

const EXAMPLES = ["H H O", "Cl Na", "C C O O", "C H H", "He O"].map((text) => text.split(" "));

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
  const texts = ruleTexts(rules);
  const [examples, worked] = await Promise.all([judgedExamples(), workedExample(rules)]);
  return h(
    "div",
    { class: "page guide" },
    h("h1", {}, "How to play"),
    h(
      "div",
      { class: "chapters" },
      section(
        "Spell a formula",
        texts.laying,
        texts.brackets,
        glossary(Object.values(MODES)),
        examples,
      ),
      section("Score", texts.scoring, premiumLegend(), texts.bonuses),
      worked && section("A worked example", worked),
      section(
        "Finish",
        texts.ending,
        `${texts.solitaire} In a short game, each swap uses a round.`,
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
      section(
        "Play on paper",
        h(
          "p",
          {},
          h("a", { href: "#/box" }, "Print a box"),
          " with a board and tiles to cut out, and let one device ",
          h("a", { href: "#/score" }, "keep the score"),
          " if you have one.",
        ),
      ),
    ),
    h(
      "div",
      { class: "chapters" },
      section("Reference card", referenceCard(rules)),
      section(`The ${tileCount(rules)} tiles`, tileTable(rules)),
    ),
  );
}
