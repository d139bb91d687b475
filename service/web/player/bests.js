// This browser's personal bests. Each is kept among scores made under the same rules.

import { load, save } from "../lib/storage.js";
import { today } from "./days.js";

/** @import { TableRules } from "../api/types.js" */

/**
 * @typedef {Pick<TableRules, "mode" | "word_list" | "tile_set" | "variants" | "rounds" | "minutes" |
 *   "turn_seconds" | "challenge">} Terms
 * @typedef {{score: number, date: string}} Best
 * @typedef {Best & Pick<Terms, "mode"> & {display: string}} BestPlay
 * @typedef {Best & {rules: Terms}} BestGame
 */

/** @template {Best} T @param {string} shelf @param {unknown} like @param {Omit<T, "date">} entry */
function offer(shelf, like, entry) {
  const [bests, key] = [load(shelf) ?? {}, JSON.stringify(like)];
  const old = bests[key]?.score ?? 0;
  if (entry.score > old) save(shelf, { ...bests, [key]: { ...entry, date: today() } });
  return old > 0 && entry.score > old;
}

/** Theory Mode scores far more, so each mode has its own. @param {Omit<BestPlay, "date">} play */
export const offerPlay = (play) => offer("best-plays", play.mode, play);

/**
 * @param {number} score A Solitaire's.
 * @param {Terms} terms
 * @returns {boolean} Whether it beats an earlier one.
 */
export function offerGame(score, terms) {
  const { mode, word_list, tile_set, variants, rounds, minutes, turn_seconds, challenge } = terms;
  const rules = { mode, word_list, tile_set, variants, rounds, minutes, turn_seconds, challenge };
  return offer("best-games", rules, /** @type {BestGame} */ ({ score, rules }));
}

/** @returns {BestPlay[]} */
export const bestPlays = () => Object.values(load("best-plays") ?? {});

/** @returns {BestGame[]} */
export const bestGames = () => Object.values(load("best-games") ?? {});

export function forgetBests() {
  save("best-plays", null);
  save("best-games", null);
}
