import { h } from "../lib/dom.js";

/**
 * One side of paper. box.css keeps it within what A4 and Letter can both print.
 * @param {string} kind @param {string} title @param {...import("../lib/dom.js").Child} content
 */
export const sheet = (kind, title, ...content) =>
  h(
    "section",
    { class: `sheet ${kind}`, "aria-label": title },
    h("header", {}, h("h2", {}, title), h("p", {}, "Molecular Scrabble")),
    ...content,
  );

/** @template T @param {T[]} items @param {number} size The last batch may be smaller. */
export const batches = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, n) =>
    items.slice(n * size, (n + 1) * size),
  );
