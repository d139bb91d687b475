// The formulas on the board as a list, for a screen reader, which can't take in a grid at a glance.

import { h, refill } from "../lib/dom.js";
import { squareName } from "../lib/words.js";
import { squareOf } from "./squares.js";

/** @import { Cell, GameView, MoveBody } from "../api/types.js" */

/** @param {Cell[]} whole @param {Cell[]} part */
const covers = (whole, part) => part.every((cell) => whole.some((own) => `${own}` === `${cell}`));

/** @param {Cell[]} cells */
const whereabouts = ([first, second]) =>
  `${first[0] === second[0] ? "across" : "down"} from ${squareName(squareOf(first))}`;

/** @param {MoveBody} play */
const formed = ({ formulas = [], lines = [] }) =>
  formulas.map(({ cells, status, display, name }, place) => {
    // A rejected O·H·H is displayed as H₂O, which would seem to reject water.
    const title = status === "rejected" ? [lines[place].join("·")] : [display, name];
    const words = [...title, status !== "known" && status].filter(Boolean).join(", ");
    return { cells, text: `${words}: ${whereabouts(cells)}` };
  });

/** The latest first, without those that have since been extended. @param {GameView} view */
function descriptions({ moves }) {
  const made = moves.filter(({ outcome }) => outcome === "stands").flatMap(formed);
  const standing = made.filter(
    ({ cells }, place) => !made.slice(place + 1).some((later) => covers(later.cells, cells)),
  );
  const pending = moves.find(({ outcome }) => outcome === "pending")?.lines ?? [];
  return [
    ...pending.map((symbols) => `${symbols.join("·")}: not settled yet`),
    ...standing.map(({ text }) => text).reverse(),
  ];
}

/** @param {import("./connection.js").Connection} connection */
export function formulaList(connection) {
  const title = "Formulas on the board";
  const list = h("ul", { "aria-label": title });
  const element = h("div", { class: "unseen" }, h("h2", {}, title), list);
  connection.watch(() => {
    const items = descriptions(connection.view).map((text) => h("li", {}, text));
    refill(list, items.length ? items : h("li", {}, "None yet"));
  });
  return element;
}
