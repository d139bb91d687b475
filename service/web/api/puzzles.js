// The calls about puzzles.

import { call } from "./client.js";

/** @import * as Api from "./types.js" */

/** @type {() => Promise<Api.Topics>} */
export const readTopics = () => call("puzzle-topics");

/** @type {(topic: string, seed: string, count: number) => Promise<Api.PuzzleSet>} */
export const makePuzzles = (topic, seed, count) =>
  call(`puzzles?${new URLSearchParams({ topic, seed, count: String(count) })}`);

/** @type {(text: string) => Promise<Api.OwnPuzzles>} */
export const makeOwnPuzzles = (text) => call("puzzles", { body: { text } });

/** @type {(id: string, body: Api.PuzzleAttempt) => Promise<Api.AttemptResult>} */
export const attemptPuzzle = (id, body) =>
  call(`puzzles/${encodeURIComponent(id)}/attempts`, { body });

/** @type {(body: Api.PositionAttempt) => Promise<Api.AttemptResult>} */
export const attemptPosition = (body) => call("puzzles/attempts", { body });
