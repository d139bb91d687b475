// Takes a seat once, however often the page is left or the answer is lost.

import { ApiError, failedWith, joinGame, newKey } from "../api/client.js";
import { load, save } from "../lib/storage.js";
import { heldPlaces, holdToken, roleIn } from "./seats.js";

/** @import { Admission, JoinRequest } from "../api/types.js" */
/** @typedef {{body: JoinRequest, key: string}} Attempt */

/**
 * The attempt is saved until the service has said yes or no.
 * @param {string} id
 * @param {Attempt} attempt
 */
async function send(id, attempt) {
  save(`joining/${id}`, attempt);
  try {
    const admission = await joinGame(attempt.body, attempt.key);
    if (admission.token) holdToken(id, admission.token);
    save(`joining/${id}`, null);
    return admission;
  } catch (error) {
    if (isRefusal(error)) save(`joining/${id}`, null);
    throw error;
  }
}

/** @param {unknown} error */
export const isRefusal = (error) =>
  error instanceof ApiError &&
  !failedWith(error, "unreachable", "database_unavailable", "internal_error", "rate_limited");

/**
 * The place that this device already has at a table, if only by a request that went unanswered.
 * @param {Admission} found
 * @param {boolean} isAnother Someone wants a seat beside those that the device is known to have.
 * @returns {Promise<Pick<Admission, "id" | "token"> | null>}
 */
export async function placeAt({ id }, isAnother) {
  const unanswered = load(`joining/${id}`);
  try {
    if (unanswered) return await send(id, unanswered);
  } catch (error) {
    if (!isRefusal(error)) throw error;
  }
  const held = !isAnother && (await heldPlaces(id)).find(({ view }) => roleIn(view));
  return held ? { id, token: held.token } : null;
}

/** @param {Admission} found @param {string} name @param {boolean} isAnother */
export async function takeSeat(found, name, isAnother) {
  const place = await placeAt(found, isAnother);
  if (place) return place;
  // A host who sits down keeps one token for both parts, so that one link carries both.
  const token = (await heldPlaces(found.id)).find(({ view }) => view.seat === null)?.token;
  return send(found.id, { body: { code: found.code ?? "", name, token }, key: newKey() });
}
