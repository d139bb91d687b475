// The molar mass, with the sum that gives it and each element's share.

import { h } from "../lib/dom.js";
import { molarMass } from "./verdict.js";

/** @import { ShareBody, VerdictBody } from "../api/types.js" */

/** @param {ShareBody} share */
const symbol = ({ element, mass_number }) =>
  h("b", {}, mass_number && h("sup", {}, mass_number), element);

/** @param {ShareBody} share */
const product = (share) =>
  h(
    "p",
    { class: "quiet" },
    symbol(share),
    `: ${share.count} × ${share.atomic_mass} = ${share.subtotal}`,
  );

/** @param {ShareBody} share */
const percentage = (share) =>
  h("span", { class: "chip" }, symbol(share), ` ${share.mass_percent.toFixed(2)}%`);

/**
 * Rows for a `factList`.
 * @param {VerdictBody} verdict
 * @returns {[string, Node[] | Node | false][]}
 */
export function massFacts(verdict) {
  const shares = verdict.composition;
  return [
    ["Molar mass", [h("p", {}, molarMass(verdict)), ...shares.map(product)]],
    ["By mass", shares.length > 1 && h("p", { class: "row" }, shares.map(percentage))],
  ];
}
