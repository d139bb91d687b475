// The pieces in which a verdict is shown.

import { h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { capitalised } from "../lib/words.js";

/** @import { Status, Verdict } from "../api/types.js" */

/** @param {Status} status */
export const statusBadge = (status) =>
  h("span", { class: "status", "data-status": status }, capitalised(status));

/** @param {Verdict} verdict */
export const sketch = ({ structure }) =>
  structure && h("img", { class: "sketch", src: structure.sketch, alt: structure.description });

/** A formula's `display` text, which may wrap only between elements. @param {string} text */
export const displayed = (text) =>
  h(
    "span",
    { class: "formula" },
    text.split(/(?=[A-Z])/).map((piece) => [piece, h("wbr")]),
  );

/** @param {Verdict} verdict */
export const molarMass = (verdict) => `${verdict.molar_mass.toFixed(2)} g/mol`;

/**
 * A formula that is not known goes unnamed, even if it has a named relative.
 * @param {Verdict} verdict
 */
export const knownName = ({ status, substance }) =>
  status === "known" && substance ? substance.name : null;

/**
 * The text that looks a formula up with its charge.
 * @param {string} formula
 * @param {number} charge
 */
export const withCharge = (formula, charge) =>
  charge ? `${formula}^${Math.abs(charge)}${charge < 0 ? "-" : "+"}` : formula;

/** Lowers the counts and raises the charge of a formula in plain text. @param {string} text */
export function typeset(text) {
  const [, body, charge] = /^(.*?)(\^\d*[+-]|[+-])?$/.exec(text) ?? [text, text];
  const pieces = [...body.matchAll(/([A-Za-z)\]])(\d+)|./g)];
  return h(
    "span",
    { class: "formula" },
    pieces.map(([whole, before, count]) => (count ? [before, h("sub", {}, count)] : whole)),
    charge && h("sup", {}, charge.replace("^", "").replace("-", "−")),
  );
}

/** @param {string[]} formulas @param {string[]} [variants] */
export const formulaLinks = (formulas, variants) =>
  formulas.map((text) =>
    h("a", { class: "chip", href: links.lookup(text, { variants }) }, typeset(text)),
  );
