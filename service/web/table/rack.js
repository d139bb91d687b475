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
