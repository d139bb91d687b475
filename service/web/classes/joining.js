// Seats a device's pupils in a class once, however often the page is left or the answer is lost.

import { claimSeat, failedWith, findClass, joinClass, newKey } from "../api/client.js";
import { idsSaved, load, save } from "../lib/storage.js";
import { isRefusal } from "../table/joining.js";
import { heldTokens, holdToken, sitDown } from "../table/seats.js";
import { heldHomework, holdHomework, isSharedDevice } from "./own-homework.js";

/** @import { FoundClass, HeldSeatBody } from "../api/types.js" */

/**
 * @typedef {object} Request What this device has asked of a class, until that is settled.
 * @property {"join" | "namesakes" | "claim"} wish To join under new names, to join under any, or
 *   to have the seats back that these names have.
 * @property {string[]} names
 * @property {string} key
 * @property {number} at
 * @property {boolean} [isHomework]
 * @property {boolean} [forTab]
 * @property {string[]} [tokens] Those of the claims, once they have reached the service.
 * @property {string[]} [strangers] The names that had no seat to claim.
 */

const MOST_TOKENS = 40; // as many as one request takes
const REQUEST_MS = 12 * 60 * 60 * 1000;
const HOMEWORK_REQUEST_MS = 60 * REQUEST_MS; // the teacher may not look until after a holiday

/** @param {string} code @returns {Request | null} */
export const requestTo = (code) =>
  load(`class-request/${code}`, "sessionStorage") ?? load(`class-request/${code}`);

/**
 * On a shared device it goes with the tab, or the next pupil would be let into the asker's homework.
 * @param {string} code @param {Request | null} request
 */
function keep(code, request) {
  save(`class-request/${code}`, request?.forTab ? request : null, "sessionStorage");
  save(`class-request/${code}`, request?.forTab ? null : request);
}

/** @param {string} code */
export const dropRequest = (code) => keep(code, null);

/** By age, since asking after a deleted class's code would count as a guess against the school. */
export function forgetOldRequests() {
  for (const code of idsSaved("class-request")) {
    const { at = 0, isHomework } = requestTo(code) ?? {};
    if (Date.now() - at > (isHomework ? HOMEWORK_REQUEST_MS : REQUEST_MS)) dropRequest(code);
  }
}

/** @param {string} code @param {Request} request */
async function join(code, { wish, names: [name, ...companions], key, isHomework }) {
  const seats = await joinClass({ code, name, companions, namesakes: wish === "namesakes" }, key);
  for (const token of [seats.token ?? [], seats.companions].flat()) {
    if (isHomework) holdHomework({ id: seats.id, token, code });
    else holdToken(seats.id, token);
  }
  dropRequest(code);
}

/** @param {string} code @param {Request} request */
async function claim(code, request) {
  const [tokens, strangers] = /** @type {string[][]} */ ([[], []]);
  for (const [n, name] of request.names.entries()) {
    try {
      tokens.push((await claimSeat({ code, name }, `${request.key}-${n}`)).token);
    } catch (error) {
      if (!failedWith(error, "unknown_pupil")) throw error;
      strangers.push(name);
    }
  }
  keep(code, { ...request, tokens, strangers });
}

/** It is saved until the service has said yes or no. @param {string} code @param {Request} request */
async function send(code, request) {
  keep(code, request);
  try {
    await (request.wish === "claim" ? claim : join)(code, request);
  } catch (error) {
    if (isRefusal(error)) dropRequest(code);
    throw error;
  }
}

/** @param {string} code @param {Request["wish"]} wish @param {string[]} names */
export const askClass = (code, wish, names, isHomework = false) =>
  send(code, {
    wish,
    names,
    key: newKey(),
    at: Date.now(),
    isHomework,
    forTab: isHomework && isSharedDevice(),
  });

/**
 * The class, with the seats and claims that this device has in it, if only by a request that went
 * unanswered.
 * @param {string} code As typed.
 * @returns {Promise<FoundClass>}
 */
export async function seatsInClass(code) {
  const claims = idsSaved("class-request").flatMap((each) => requestTo(each)?.tokens ?? []);
  const tidied = code.toUpperCase().replace(/[\W_]/g, "");
  const homework = heldHomework().flatMap((held) => (held.code === tidied ? held.token : []));
  const tokens = [...new Set([...claims, ...homework, ...heldTokens()])].slice(0, MOST_TOKENS);
  const found = await findClass(code, tokens);
  const request = requestTo(found.code);
  if (!request || request.tokens) return found;
  await send(found.code, request).catch((error) => {
    if (!isRefusal(error)) throw error;
  });
  return seatsInClass(code);
}

/** Goes to the table of the first. @param {HeldSeatBody[]} seats @param {AbortSignal} signal */
export function takeSeats(seats, signal) {
  for (const { id, token } of seats) holdToken(id, token);
  sitDown(seats[0], signal, "replace");
}
