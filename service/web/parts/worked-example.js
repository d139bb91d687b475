// The first three plays of a game, each drawn on a piece of the board and scored by the referee.

import { judgePlay } from "../api/client.js";
import { h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { centreOf, sameSquare } from "../table/squares.js";
import { PREMIUMS, premiumMark } from "./premium.js";
import { tile } from "./tile.js";
import { displayed, markedName } from "./verdict.js";

/** @import { LaidTile, PlayRuling, Rules, Square } from "../api/types.js" */

/** Each tile with its steps down and across from the star. @type {[string, [string, number, number][]][]} */
const PLAYS = [
  [
    "C·O covers the star, which doubles it.",
    [
      ["C", 0, -1],
      ["O", 0, 0],
    ],
  ],
  ["One more O extends it. The whole formula scores, but the star is used up.", [["O", 0, 1]]],
  [
    "N·O goes above the end. The N is on a circle, and also spells N·O down, so both formulas score and it doubles in each.",
    [
      ["N", -1, 1],
      ["O", -1, 2],
    ],
  ],
];
const [ROWS, COLUMNS] = [
  [-1, 0, 1],
  [-2, -1, 0, 1, 2],
];

/** @param {Rules} rules @param {string} face */
const pointsOf = ({ tiles }, face) => tiles.find(({ symbol }) => symbol === face)?.points;

/** @param {Rules} rules @param {LaidTile[]} board @param {LaidTile[]} placements */
function picture(rules, board, placements) {
  const star = centreOf(rules.board_size);
  /** @param {Square} square */
  function draw(square) {
    const isHere = (/** @type {Square} */ other) => sameSquare(other, square);
    const symbol = [...board, ...placements].find(isHere)?.symbol;
    const kind = rules.premiums.find(isHere)?.kind;
    return h(
      "div",
      { class: placements.some(isHere) ? "square fresh" : "square" },
      symbol
        ? tile(symbol, { points: pointsOf(rules, symbol) })
        : kind && premiumMark(kind, PREMIUMS[kind].mark),
    );
  }
  const rows = ROWS.map((down) =>
    h(
      "div",
      {},
      ...COLUMNS.map((across) => draw({ row: star.row + down, col: star.col + across })),
    ),
  );
  return h("div", { class: "board", "aria-hidden": "true" }, rows);
}

/** @param {PlayRuling} play */
const working = ({ formulas, score }) => [
  ...formulas.map(({ verdict, arithmetic }) =>
    h(
      "p",
      { class: "quiet" },
      displayed(verdict.display),
      ` ${markedName(verdict)}: ${arithmetic}`,
    ),
  ),
  h("b", {}, counted(score ?? 0, "point")),
];

/** Null if the host's box or house rulings don't allow these plays. @param {Rules} rules */
export async function workedExample(rules) {
  const { row, col } = centreOf(rules.board_size);
  const turns = PLAYS.map(([, tiles]) =>
    tiles.map(([symbol, down, across]) => ({
      row: row + down,
      col: col + across,
      symbol,
      wild: false,
    })),
  );
  if (turns.flat().some(({ symbol }) => pointsOf(rules, symbol) === undefined)) return null;
  const steps = turns.map(async (placements, turn) => {
    const board = turns.slice(0, turn).flat();
    const play = await judgePlay({ board, placements, mode: "standard", variants: [] });
    const words = h("div", {}, h("p", {}, PLAYS[turn][0]), working(play));
    return play.valid && h("li", {}, picture(rules, board, placements), words);
  });
  const items = await Promise.all(steps);
  if (!items.every(Boolean)) return null;
  return h("ol", { class: "card ruled worked", "aria-label": "Worked example" }, items);
}
