// The calls about reviews.

import { call, gamePath } from "./client.js";

/** @import * as Api from "./types.js" */

// A review gives way to live tables, so on a busy server it takes longer than other answers.
const wait = 120_000;

/** @type {(id: string, seat: number | null, token?: string) => Promise<Api.Review>} */
export const readReview = (id, seat, token) =>
  call(`${gamePath(id)}/review?seat=${seat ?? ""}`, { token, wait });

/** @type {(record: object) => Promise<Api.Review>} */
export const reviewRecord = (body) => call("records/review", { body, wait });
