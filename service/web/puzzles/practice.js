// What this browser keeps of each topic's latest set, so that a pupil carries on where they stopped.

import { newKey } from "../api/client.js";
import { load, save } from "../lib/storage.js";

/** @import { AttemptResult } from "../api/types.js" */

/** @typedef {"first" | "helped" | "unsolved"} Outcome */

/**
 * @typedef {object} Practice
 * @property {string} seed
 * @property {number} count
 * @property {{outcome: Outcome, formula: string, name: string | null}[]} done Those left behind.
 * @property {{id: string, result: AttemptResult} | null} last The last answer to the one in hand.
 */

const SET_SIZE = 10;

/** @param {string} topic @returns {Practice | null} */
export const savedPractice = (topic) => load(`practice/${topic}`);

/** @param {string} topic @param {Practice | null} practice */
export const savePractice = (topic, practice) => save(`practice/${topic}`, practice);

/** @param {number} most The most puzzles that the topic has. @returns {Practice} */
export const freshPractice = (most) => ({
  seed: newKey(),
  count: Math.min(SET_SIZE, most),
  done: [],
  last: null,
});

/** @param {Practice} practice */
export const isFinished = ({ done, count }) => done.length >= count;

/** @param {AttemptResult} result One that has a solution. @returns {Outcome} */
export const outcomeOf = ({ solved, misses }) =>
  solved ? (misses ? "helped" : "first") : "unsolved";
