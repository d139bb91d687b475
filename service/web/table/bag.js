import { h, unseen } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { tile, tileLabel } from "../parts/tile.js";

/** @param {import("../api/types.js").GameView} view */
export function bagCounts({ bag, rules, kind }) {
  const items = rules.tiles.map(({ symbol, points, count }) => {
    const left = bag.unseen[symbol] ?? 0;
    return h(
      "li",
      { class: !left && "spent" },
      tile(symbol, { points }),
      unseen(`${tileLabel(symbol)}: `),
      h("span", {}, h("b", {}, left), ` of ${count}`),
    );
  });
  return [
    h(
      "p",
      { class: "quiet" },
      `The bag holds ${counted(bag.size, "tile")}.`,
      kind !== "solitaire" && " These counts include the racks that you can't see.",
    ),
    h("ul", { class: "bag-counts" }, items),
  ];
}
