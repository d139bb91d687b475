// The pieces in which a verdict is shown.

import { h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { capitalised, READABLE_LISTS, WORD_LISTS } from "../lib/words.js";

/** @import { Status, Variant, Verdict, WordList } from "../api/types.js" */

/**
 * The lookup page offers the word lists among the variants, and links carry them together.
 * @param {string[]} ticked
 * @returns {{variants: Variant[], word_list: WordList}}
 */
export const rulesOf = (ticked) => ({
  variants: /** @type {Variant[]} */ (ticked.filter((name) => !(name in WORD_LISTS))),
  word_list: READABLE_LISTS.find((name) => ticked.includes(name)) ?? "all",
});

/** @param {Status} status */
export const statusBadge = (status) =>
  h("span", { class: "status", "data-status": status }, capitalised(status));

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
 * A name that can stand alone: one that is only on paper says so.
 * @param {{name: string | null, status: Status}} verdict
 */
export const markedName = ({ name, status }) =>
  name && status === "hypothetical" ? `${name} (hypothetical)` : name;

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

/** A small letter that follows no capital, or a colon, shows a name, a SMILES or an InChI. */
const WRITTEN_AS_FORMULA = /^(?:cis-|trans-)?[^A-Za-z:]*(?:[A-Z][a-z]?[^A-Za-z:]*)+$/;

/** @param {string} text */
export const typesetIfFormula = (text) => (WRITTEN_AS_FORMULA.test(text) ? typeset(text) : text);

/** Links that look texts up. @param {string[]} texts @param {string[]} [variants] */
export const lookupLinks = (texts, variants) =>
  texts.map((text) =>
    h("a", { class: "chip", href: links.lookup(text, { variants }) }, typesetIfFormula(text)),
  );
