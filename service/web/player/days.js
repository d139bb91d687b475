// How this browser's player did at each day's puzzle and deal.

import { load, save } from "../lib/storage.js";

/**
 * @typedef {object} Deal
 * @property {number} score
 * @property {string | null} rank
 * @property {(number | null)[]} turns The points of each, or null for a swap.
 *
 * @typedef {{puzzle?: import("../puzzles/practice.js").Outcome, deal?: Deal}} Day
 */

const DAY_MS = 24 * 60 * 60 * 1000;

/** @param {number} time */
const dateAt = (time) => new Date(time).toISOString().slice(0, "YYYY-MM-DD".length);

/** The date on the player's own calendar, as YYYY-MM-DD. */
export const today = () => dateAt(Date.now() - new Date().getTimezoneOffset() * 60_000);

/** @param {string} date Such as "31 December 2026". */
export const dayName = (date) =>
  new Date(date).toLocaleDateString("en-GB", { dateStyle: "long", timeZone: "UTC" });

/** @returns {Record<string, Day>} By date. */
export const days = () => load("days") ?? {};

/** @param {string} date */
export const dayOf = (date) => days()[date] ?? {};

/** Only a date's first result counts. @param {string} date @param {Day} result */
export const recordDay = (date, result) =>
  save("days", { ...days(), [date]: { ...result, ...dayOf(date) } });

/**
 * Runs of days with a result. The current one lasts until a whole day has been missed.
 * @param {string} [date] The day to count back from.
 */
export function streaks(date = today()) {
  /** @param {string} day */
  const eve = (day) => dateAt(Date.parse(day) - DAY_MS);
  /** The length of the run up to each day. @type {Record<string, number>} */
  const runs = {};
  for (const day of Object.keys(days()).sort()) runs[day] = (runs[eve(day)] ?? 0) + 1;
  return {
    current: runs[date] ?? runs[eve(date)] ?? 0,
    longest: Math.max(0, ...Object.values(runs)),
  };
}

/** @typedef {{id: string, result: import("../api/types.js").AttemptResult}} Answer */

/** The last answer to a day's puzzle, to carry on from. @param {string} date @returns {Answer | null} */
export function lastAnswer(date) {
  const saved = load("daily-answer");
  return saved?.date === date ? saved.answer : null;
}

/** @param {string} date @param {Answer} answer */
export const keepAnswer = (date, answer) => save("daily-answer", { date, answer });

export function forgetDays() {
  save("days", null);
  save("daily-answer", null);
}
