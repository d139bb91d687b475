import { h, refill } from "../lib/dom.js";
import { tileButton } from "../parts/tile.js";

/**
 * A laid tile leaves its slot empty, so that the others stay put.
 * @param {import("./hand.js").Hand} hand
 */
export function rack(hand) {
  const { bench } = hand;
  const element = h("div", { class: "rack", role: "group", "aria-label": "Your rack" });
  hand.watch(() => {
    const slots = bench.tiles.map((tile, slot) => {
      const attributes = {
        "data-key": `slot-${slot}`,
        "aria-pressed": String(hand.held === tile),
        onclick: () => hand.backlog.add(() => hand.tapTile(tile)),
      };
      const markings = { points: bench.pointsOf(tile.face) };
      return h(
        "div",
        { class: "slot", "data-slot": slot },
        !tile.laid && tileButton(tile.face, markings, attributes),
      );
    });
    refill(element, slots);
  });
  return element;
}

/**
 * One stack for each face, for a bench with no rack. A stack's top tile is tapped or dragged.
 * @param {import("./hand.js").Hand} hand
 */
export function stacks(hand) {
  const { bench } = hand;
  const element = h("div", { class: "rack stacks", role: "group", "aria-label": "The tiles" });
  /** @param {string} face */
  const topOf = (face) => bench.spare.filter((tile) => tile.face === face)[0];
  hand.watch(() => {
    const slots = bench.box.tiles.map(({ symbol, points }) => {
      const attributes = {
        "data-key": `stack-${symbol}`,
        "aria-pressed": String(hand.held?.face === symbol),
        onclick: () => hand.backlog.add(() => hand.tapTile(topOf(symbol))),
      };
      return h(
        "div",
        { class: "slot", "data-slot": bench.tiles.indexOf(topOf(symbol)) },
        tileButton(symbol, { points }, attributes),
      );
    });
    refill(element, slots);
  });
  return element;
}
