// The molar mass, each element's share of it and the oxidation states, with their working.

import { h } from "../lib/dom.js";
import { molarMass } from "./verdict.js";

/** @import { ShareBody, Verdict } from "../api/types.js" */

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
 * @param {Verdict} verdict
 * @returns {[string, Node[] | Node | false][]}
 */
export function massFacts(verdict) {
  const shares = verdict.composition;
  return [
    ["Molar mass", [h("p", {}, molarMass(verdict)), ...shares.map(product)]],
    ["By mass", shares.length > 1 && h("p", { class: "row" }, shares.map(percentage))],
  ];
}

/**
 * One line, with each element once: more than two states are given as their range.
 * @param {Verdict} verdict
 */
export function oxidationStates({ charge_balance: { oxidation_states: states, explanation } }) {
  if (!states.length) return explanation;
  const entries = [...new Set(states.map(({ element }) => element))].map((element, place) => {
    const labels = states
      .filter((role) => role.element === element)
      .sort((one, other) => one.state - other.state)
      .map(({ label }) => label);
    const range = labels.length > 2 && `${labels[0]} to ${labels[labels.length - 1]}`;
    const entry = h("span", {}, h("b", {}, element), ` ${range || labels.join(" and ")}`);
    return [place > 0 && ", ", entry];
  });
  return [
    h("p", { class: "states" }, entries),
    explanation &&
      h("details", { class: "quiet" }, h("summary", {}, "Working"), h("p", {}, explanation)),
  ];
}
