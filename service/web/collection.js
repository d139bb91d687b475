// The substances that this browser's player has made.

import { load, save } from "./lib/storage.js";

/** @typedef {Pick<import("./api/types.js").Verdict, "species" | "display" | "name" | "status">} Made */

/** In the order in which they were first made. @returns {Made[]} */
export const collected = () => load("collection") ?? [];

/**
 * @param {Made[]} verdicts Valid ones that the player has just made.
 * @returns {string[]} The species of those that are new.
 */
export function collect(verdicts) {
  const made = new Map(collected().map((each) => [each.species, each]));
  const before = made.size;
  for (const { species, display, name, status } of verdicts) {
    if (!made.has(species)) made.set(species, { species, display, name, status });
  }
  if (made.size > before) save("collection", [...made.values()]);
  return [...made.keys()].slice(before);
}

export const forgetCollection = () => save("collection", null);
