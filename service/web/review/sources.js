// Where a review comes from: a hosted table, or a record that the visitor has opened.

import { readReview, reviewRecord } from "../api/reviews.js";
import { erase, load, save } from "../lib/storage.js";
import { heldPlaces, ownSeat } from "../table/seats.js";

/** @import { Review } from "../api/types.js" */
/** @typedef {{review: Review, seat: number}} Opened */

/** Stands in for a game's id. */
export const RECORD = "record";

/** Each step through a review has an address of its own, and must not fetch it again. */
const fetched = /** @type {Map<string, Review[]>} */ (new Map());

export const forgetReviews = () => fetched.clear();

/** @param {Review} review @param {number | null} seat */
const covers = ({ summaries }, seat) => summaries.some((summary) => summary.seat === seat);

/** @param {string} id @param {number | null} seat @returns {Opened | undefined} */
export function alreadyOpen(id, seat) {
  const review = fetched.get(id)?.find((known) => covers(known, seat));
  return review && seat !== null ? { review, seat } : undefined;
}

/**
 * Without a seat that it covers, a review opens at the first person who had a turn.
 * @param {string} id @param {Review} review @param {number | null} seat
 * @returns {Opened}
 */
function opened(id, review, seat) {
  fetched.set(id, [...(fetched.get(id) ?? []), review]);
  const people = review.players.filter(({ bot }) => !bot);
  const first = people.find((person) => review.turns.some((turn) => turn.seat === person.seat));
  const fallback = (first ?? review.summaries[0])?.seat ?? 0;
  return { review, seat: seat !== null && covers(review, seat) ? seat : fallback };
}

export const hasRecord = () => load(`saved/${RECORD}`, "sessionStorage") !== null;

/** The tab keeps the record, so that a reload does not lose it. @param {object} record */
export async function openRecord(record) {
  const review = await reviewRecord(record);
  erase(RECORD);
  fetched.delete(RECORD);
  save(`saved/${RECORD}`, record, "sessionStorage");
  return opened(RECORD, review, null);
}

/** @param {string} id @param {number | null} asked By default, this device's own seat. */
export async function openReview(id, asked) {
  if (id === RECORD) {
    return opened(id, await reviewRecord(load(`saved/${RECORD}`, "sessionStorage")), asked);
  }
  const places = await heldPlaces(id);
  const seat = asked ?? (places.length ? ownSeat(places[0].view) : null);
  const token = places.find(({ view }) => view.seat === seat)?.token;
  return opened(id, await readReview(id, seat, token), seat);
}
