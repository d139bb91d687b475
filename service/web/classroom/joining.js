// Seats a device's pupils in a class once, however often the page is left or the answer is lost.

import { findClass, joinClass, newKey } from "../api/client.js";
import { button, h } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { errorLine, field, form, guarded, nameInput, submitButton } from "../parts/form.js";
import { isRefusal } from "../table/joining.js";
import { holdToken, sitDown } from "../table/seats.js";

/** @import { ClassJoinRequest, FoundClass, HeldSeatBody } from "../api/types.js" */

const MOST_TOKENS = 40; // as many as one request takes

/** The latest first. @returns {string[]} */
const classTokens = () => load("class-tokens") ?? [];

/** So that the class's code leads back to this seat. @param {string} token */
export const noteClassToken = (token) =>
  save("class-tokens", [...new Set([token, ...classTokens()])].slice(0, MOST_TOKENS));

/**
 * The attempt is saved until the service has said yes or no.
 * @param {{body: ClassJoinRequest, key: string}} attempt
 */
async function send(attempt) {
  const pending = `joining-class/${attempt.body.code}`;
  save(pending, attempt);
  try {
    const { token, companions } = await joinClass(attempt.body, attempt.key);
    for (const each of [token ?? [], companions].flat()) noteClassToken(each);
    save(pending, null);
  } catch (error) {
    if (isRefusal(error)) save(pending, null);
    throw error;
  }
}

/**
 * The class, with the seats that this device has in it, if only by a request that went unanswered.
 * @param {string} code
 * @returns {Promise<FoundClass>}
 */
export async function seatsInClass(code) {
  const found = await findClass(code, classTokens());
  const unanswered = load(`joining-class/${found.code}`);
  if (!unanswered) return found;
  await send(unanswered).catch((error) => {
    if (!isRefusal(error)) throw error;
  });
  return findClass(code, classTokens());
}

/** Goes to the table of the first. @param {HeldSeatBody[]} seats @param {AbortSignal} signal */
export function takeSeats(seats, signal) {
  for (const { id, token } of seats) holdToken(id, token);
  sitDown(seats[0], signal, "replace");
}

/** @param {FoundClass} found @param {AbortSignal} signal */
export function classForm({ code, status, seats }, signal) {
  if (status === "finished") return h("p", { class: "card" }, "This class has ended.");
  // Not the name that this device last gave: a school's devices pass from pupil to pupil.
  const names = [nameInput("")];
  const fields = h("div", { class: "stack" }, field("Your first name", names[0]));
  const error = errorLine(names[0]);

  const another = button("Add someone on this device", () => {
    const input = nameInput("");
    input.required = false;
    fields.append(field(`Pupil ${names.push(input)}'s first name`, input));
    another.hidden = names.length === seats;
    input.focus();
  });

  const join = guarded(error, async () => {
    const companions = names.slice(1).flatMap(({ value }) => value.trim() || []);
    let { held } = await seatsInClass(code);
    if (!held.length) {
      await send({ body: { code, name: names[0].value, companions }, key: newKey() });
      ({ held } = await seatsInClass(code));
    }
    if (held.length) takeSeats(held, signal);
  });
  return form(
    join,
    { class: "card stack" },
    fields,
    error,
    submitButton("Join the class"),
    another,
  );
}
