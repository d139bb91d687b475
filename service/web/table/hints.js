import { findHints } from "../api/client.js";
import { announce, button, h } from "../lib/dom.js";
import { counted, squareName } from "../lib/words.js";
import { ask } from "../parts/dialog.js";
import { displayed, knownName } from "../parts/verdict.js";

/** @import { Hint } from "../api/types.js" */

const ASKED = 50;
const SHOWN = 5;

/**
 * The best play of each substance: in Theory Mode the top ones may all be reorderings of one.
 * @param {Hint[]} plays Best first.
 */
function distinct(plays) {
  const species = plays.map(({ formulas }) => formulas[0].verdict.species);
  return plays.filter((_, place) => species.indexOf(species[place]) === place).slice(0, SHOWN);
}

/** @param {Hint} hint */
const describe = ({ formulas: [{ verdict }], placements, score }) => [
  h(
    "span",
    {},
    displayed(verdict.display),
    " ",
    knownName(verdict),
    " ",
    h("small", {}, `from ${squareName(placements[0])}`),
  ),
  " ",
  h("b", {}, counted(score, "point")),
];

/**
 * Offers the best plays, and lays the chosen one without playing it.
 * @param {import("./connection.js").Connection} connection
 * @param {import("./bench.js").Bench} bench
 */
export async function offerHints(connection, bench) {
  const { position, view } = connection;
  const { plays } = await findHints({ ...position, rack: view.rack ?? [], limit: ASKED });
  /** @type {Hint | null} */
  const chosen = await ask("Hints", (choose) =>
    plays.length
      ? distinct(plays).map((hint) =>
          button(describe(hint), () => choose(hint), { class: "button option" }),
        )
      : h("p", {}, "The referee finds no play for this rack."),
  );
  if (!chosen || connection.view.version !== view.version) return;
  bench.layOut(chosen.placements);
  announce("The hint is laid on the board, ready to play.");
}
