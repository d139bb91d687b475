// Best play: tiles are laid on the board just as at a table.

import { WILD } from "../parts/elements.js";
import { Bench } from "../table/bench.js";
import { stillBoard } from "../table/board.js";
import { Laying } from "../table/laying.js";
import { preview } from "../table/preview.js";
import { rack } from "../table/rack.js";

/**
 * @param {import("./solver.js").Solving} solving
 * @param {import("./solver.js").Setting} setting
 * @returns {import("./solver.js").Work}
 */
export function boardWork({ puzzle, rules }, { screen, laid, onChange, check, signal }) {
  const bench = new Bench(rules, { board: puzzle.board, rack: puzzle.rack });
  bench.layOut(laid.placements);
  bench.stateCharges(laid.charges);
  const laying = new Laying(bench);
  const { board, hand, remarks } = laying;
  laying.listen(screen, { play: check, signal });
  const current = () => ({ placements: bench.placements, charges: bench.charges });
  bench.watch(() => onChange(current()));

  // The preview is here only to say how to lay tiles, and to find the formulas that take a charge.
  const hasIons = [...(rules.variants ?? []), ...(puzzle.rules?.variants ?? [])].includes("ions");
  const tile_values = Object.fromEntries(
    rules.tiles
      .filter(({ symbol }) => symbol !== WILD)
      .map(({ symbol, points }) => [symbol, points]),
  );
  const { element: notes } = preview(board, {
    position: () => ({
      board: puzzle.board,
      variants: hasIons ? ["ions"] : [],
      rules: { tile_values },
    }),
    withheld: () => "",
  });

  return {
    surface: board.element,
    tools: rack(hand),
    notes,
    remarks,
    backlog: hand.backlog,
    laid: current,
    isReady: () => laying.isReady(),
    clear: () => laying.recall(),
    solved: ({ placements }) => stillBoard(rules, puzzle.board, placements),
  };
}
