// The sheets that are read and written on: the rules, the reference card and the score sheet.

import { dataTable, h } from "../lib/dom.js";
import { listed } from "../lib/words.js";
import { WILD } from "../parts/elements.js";
import { PREMIUMS } from "../parts/premium.js";
import { cardFormulas, cardIons } from "../parts/reference-card.js";
import { ruleTexts, section, tileCount } from "../parts/rule-texts.js";
import { inkedPremium } from "./board.js";
import { sheet } from "./sheet.js";

/** @import { Rules, WordList } from "../api/types.js" */

const [PLAYERS, ROUNDS] = [4, 22];
/** A host's card with more formulas or kinds of tile than these takes a second side. */
const [FORMULAS_ON_ONE_SIDE, KINDS_ON_ONE_SIDE] = [10, 30];

/** @type {Record<WordList, string>} */
const WHAT_COUNTS = {
  all: "Any real substance counts.",
  school:
    "What counts is what a teacher marks right at ages 14 to 16: common molecules, and any salt of the ions on the card.",
  senior:
    "What counts is what a teacher marks right at ages 16 to 18: the molecules taught by then, and salts of the ions on the card.",
};

/** @param {Rules} rules @param {WordList} list */
export function rulesSheet(rules, list) {
  const texts = ruleTexts(rules);
  const isOrganic = rules.variants.some(({ name, active }) => name === "organic" && active);
  const hasNobleGas = rules.tiles.some(({ symbol }) => rules.valencies[symbol]?.length === 0);
  const premiums = Object.keys(PREMIUMS).map((kind) =>
    h("div", { class: "cell" }, inkedPremium(kind)),
  );
  return sheet(
    "rules-sheet",
    "The rules",
    h(
      "div",
      { class: "columns" },
      section(
        "Start",
        `For 1 to ${PLAYERS} players. Mix the ${tileCount(rules)} tiles in a bag or an envelope.
        Each draws ${rules.rack_size} and hides them from the others: that is your rack. Draw lots to
        start, and take turns. The highest score wins.`,
      ),
      section(
        "Spell a formula",
        texts.laying,
        texts.brackets,
        `After a play, draw until you hold ${rules.rack_size} again. An exchange uses your turn: draw as
        many tiles as you give up, and then put the old ones in the bag.`,
      ),
      section(
        "What counts",
        `${WHAT_COUNTS[list]} It must have no charge overall, and be in the order that chemists write:
        NaCl, and not ClNa.`,
        isOrganic &&
          `With these tiles it must be organic too: urea, or anything with carbon bonded to carbon,
          hydrogen or a halogen, but no carbonate, cyanide or carbide.`,
        `The next player may challenge a play. Ask the teacher, or look it up. A wrong play is taken
        back, and its turn is lost.`,
      ),
      section(
        "Score",
        texts.scoring,
        h("div", { class: "cells" }, h("div", {}, premiums)),
        `${texts.bonuses} Name it as you lay it, and it stays so.`,
      ),
      section(
        "Finish",
        texts.ending,
        "If time runs out, finish the round, and take off what is left on each rack.",
      ),
      section(
        "Play alone",
        `${texts.solitaire} The ranks are on the score sheet.`,
        hasNobleGas &&
          "A noble gas can't be laid, so a rack with nothing else is clean. Its points still come off.",
      ),
      section(
        "Variants to agree on",
        h(
          "p",
          {},
          h("b", {}, "Theory Mode. "),
          `Tiles may be in any order, and a formula also counts
          if you can draw one molecule in which every atom has a valency from the card.`,
        ),
        h(
          "p",
          {},
          h("b", {}, "Ion Rules. "),
          "Known ions count too. Say the charge as you lay one.",
        ),
      ),
    ),
  );
}

/** The tiles' elements, grouped by their valencies. @param {Rules} rules */
function valencyList({ tiles, valencies }) {
  const symbols = tiles.map(({ symbol }) => symbol).filter((symbol) => symbol !== WILD);
  const valencyOf = (/** @type {string} */ symbol) => valencies[symbol].join(", ") || "none";
  return h(
    "ul",
    { class: "run-in" },
    [...new Set(symbols.map(valencyOf))].sort().map((valency) => {
      const group = symbols.filter((symbol) => valencyOf(symbol) === valency);
      return h("li", {}, h("span", { class: "formula" }, group.join(" ")), `: ${valency}`);
    }),
  );
}

/** @param {Rules} rules */
export function cardSheets(rules) {
  const { reference_card: formulas, tiles } = rules;
  const counts = tiles
    .filter(({ count }) => count)
    .map(({ symbol, count }) =>
      h(
        "li",
        {},
        h("span", { class: "formula" }, symbol === WILD ? "wild" : symbol),
        ` × ${count}`,
      ),
    );
  const first = formulas.length > 0 && cardFormulas(rules);
  const rest = [
    ...cardIons(rules),
    section("Valencies", valencyList(rules)),
    section(`The ${tileCount(rules)} tiles`, h("ul", { class: "run-in" }, counts)),
  ];
  const isLong = formulas.length > FORMULAS_ON_ONE_SIDE || tiles.length > KINDS_ON_ONE_SIDE;
  if (!first || !isLong) return [sheet("card-sheet", "Reference card", first, rest)];
  return [
    sheet("card-sheet", "Reference card: formulas", first),
    sheet("card-sheet", "Reference card: ions and tiles", rest),
  ];
}

/** @param {Rules} rules */
export function scoreSheet({ ranks }) {
  const eachPlayer = (/** @type {string[]} */ cells) =>
    Array.from({ length: PLAYERS }, () => cells).flat();
  const rounds = Array.from({ length: ROUNDS }, (_, n) => [n + 1, ...eachPlayer(["", "", ""])]);
  const table = dataTable(
    "Scores",
    ["Round", ...eachPlayer(["Formula", "Points", "Total"])],
    rounds,
  );
  /** @param {string} title */
  const wideRow = (title) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, title),
      eachPlayer([""]).map(() => h("td", { colspan: 3 })),
    );
  table.tHead?.prepend(wideRow("Name"));
  table
    .createTFoot()
    .append(...["− Own tiles left", "+ For going out", "Final score"].map(wideRow));
  const titles = ranks.map(({ name, min_score: least }) =>
    least === null ? name : `${name} from ${least}`,
  );
  return sheet(
    "score-sheet",
    "Score sheet",
    table,
    h(
      "p",
      {},
      h("b", {}, "Solitaire ranks: "),
      `${listed(titles)}. Alone, carry on in the next column.`,
    ),
  );
}
