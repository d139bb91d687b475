// The chemical elements, as the API lists them.

/** @import { ChemicalElement } from "../api/types.js" */

export const WILD = "?";

/** By symbol, in order of atomic number. @type {Map<string, ChemicalElement>} */
export const elements = new Map();

/** @param {ChemicalElement[]} listed */
export function learnElements(listed) {
  for (const element of listed) elements.set(element.symbol, element);
}

/** @param {string} face A symbol, or the wild. */
export const nameOf = (face) => elements.get(face)?.name ?? "wild isotope";
