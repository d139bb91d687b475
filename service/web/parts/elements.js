// The chemical elements, as the API lists them.

/** @import { ElementBody } from "../api/types.js" */

export const WILD = "?";

/** By symbol, in order of atomic number. @type {Map<string, ElementBody>} */
export const elements = new Map();

/** @param {ElementBody[]} listed */
export function learnElements(listed) {
  for (const element of listed) elements.set(element.symbol, element);
}

/** @param {string} face A symbol, or the wild. */
export const nameOf = (face) => elements.get(face)?.name ?? "wild isotope";
