// The calls about homework. It is a class, so those about classes do the rest.

import { call, callOnce, classPath } from "./client.js";

/** @import * as Api from "./types.js" */

/** @param {string} id */
const homework = (id) => `homework/${encodeURIComponent(id)}`;

/** @type {(body: Api.HomeworkRequest) => Promise<Api.Admission>} */
export const setHomework = (body) => call("homework", { body });

/** @type {(classId: string, token: string) => Promise<Api.Admission>} */
export const setHomeworkOnMistakes = (classId, token) =>
  call(`${classPath(classId)}/homework`, { body: {}, token });

/** @type {(code: string, passcode: string) => Promise<Api.Admission>} */
export const returnToHomework = (code, passcode) =>
  call("homework/return", { body: { code, passcode } });

/** @type {(id: string, token: string) => Promise<Api.WorkView>} */
export const viewHomework = (id, token) => call(homework(id), { token });

/** @type {(id: string, token: string, place: number) => Promise<Api.SetPuzzleBody>} */
export const readSetPuzzle = (id, token, place) =>
  call(`${homework(id)}/puzzle?place=${place}`, { token });

/**
 * @param {string} id
 * @param {string} token
 * @param {Api.HomeworkAttempt} body
 * @param {string} key
 * @returns {Promise<Api.AttemptResult>}
 */
export const attemptHomework = (id, token, body, key) =>
  callOnce(`${homework(id)}/attempts`, { body, token, key });
