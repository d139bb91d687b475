// Premium squares differ in shape and figure as well as colour: an atom's circle multiplies one
// tile, and a ring's hexagon the whole formula.

import { h } from "../lib/dom.js";

/** @type {Record<string, {mark: string, name: string}>} */
export const PREMIUMS = {
  double_letter: { mark: "×2", name: "double tile" },
  triple_letter: { mark: "×3", name: "triple tile" },
  double_word: { mark: "×2", name: "double formula" },
  triple_word: { mark: "×3", name: "triple formula" },
};

/** @param {string} kind @param {string} mark */
export const premiumMark = (kind, mark) =>
  h("span", { class: "premium", "data-kind": kind, "aria-hidden": "true" }, mark);

export const premiumLegend = () =>
  h(
    "ul",
    { class: "legend", "aria-label": "Premium squares" },
    Object.entries(PREMIUMS).map(([kind, { mark, name }]) =>
      h("li", {}, h("span", { class: "square" }, premiumMark(kind, mark)), name),
    ),
  );
