// The homework that pupils do in this browser, and the front page's card that leads back to it.

import { button, h, refill } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { load, save } from "../lib/storage.js";
import { confirmed } from "../parts/dialog.js";
import { standing } from "./outcomes.js";

/** @import { WorkView } from "../api/types.js" */

/**
 * @typedef {object} Held One pupil's homework. Several pupils may share a browser.
 * @property {string} id
 * @property {string} token
 * @property {string} code
 * @property {boolean} [forTab] It is forgotten when the tab is closed.
 * @property {Pick<WorkView, "title" | "pupil" | "name"> & {standing: string}} [seen] What its page
 *   last showed, once that has been opened.
 */

const AREAS = /** @type {const} */ (["sessionStorage", "localStorage"]);

/** The latest first. @returns {Held[]} */
export const heldHomework = () => AREAS.flatMap((area) => load("homework", area) ?? []);

/** @param {Held[]} held */
function keep(held) {
  for (const area of AREAS) {
    const own = held.filter(({ forTab }) => area === (forTab ? "sessionStorage" : "localStorage"));
    save("homework", own.length ? own : null, area);
  }
}

/** @returns {boolean} Whether this tab's pupil has said that others use the device. */
export const isSharedDevice = () => load("shared-device", "sessionStorage") ?? false;

/** @param {boolean} isShared */
export const setSharedDevice = (isShared) => save("shared-device", isShared, "sessionStorage");

/** @param {string} token */
export const forgetHomework = (token) => keep(heldHomework().filter((h) => h.token !== token));

/** @param {Held} held */
export function holdHomework(held) {
  /** @param {Held} other */
  const isSame = ({ id, token, seen }) =>
    token === held.token || (id === held.id && seen && seen.pupil === held.seen?.pupil);
  const known = heldHomework().find(({ token }) => token === held.token);
  keep([
    { ...held, forTab: known ? known.forTab : isSharedDevice() },
    ...heldHomework().filter((other) => !isSame(other)),
  ]);
}

/** @param {WorkView} view @param {string} token */
export function rememberHomework(view, token) {
  const { id, code, title, pupil, name } = view;
  holdHomework({ id, token, code, seen: { title, pupil, name, standing: standing(view) } });
}

/**
 * The address names the pupil, so that each of two tabs keeps to its own.
 * @param {string} id
 * @param {number} [pupil]
 * @param {number} [place] That of a puzzle to solve.
 */
export const workLink = (id, pupil, place) =>
  links.homework(id) +
  (pupil === undefined ? "" : `?pupil=${pupil}`) +
  (place === undefined ? "" : `&puzzle=${place + 1}`);

/** Asks first, and tells whether it did. @param {string} token @param {string} [passcode] */
export async function leaveDevice(token, passcode) {
  const key = passcode ? `your passcode, ${passcode}` : "your passcode";
  const consequence = `Your work is kept. To open it again you need the code and ${key}.`;
  const isSure = await confirmed("Forget this homework here?", consequence, "Forget it");
  if (isSure) forgetHomework(token);
  return isSure;
}

/** Hidden while there is none. @param {AbortSignal} signal */
export function homeworkCard(signal) {
  const element = h("section", { class: "card stack own-homework" });

  /** @param {Held} held */
  const item = ({ id, token, code, seen }) =>
    h(
      "li",
      {},
      h("a", { href: workLink(id, seen?.pupil) }, h("b", {}, seen?.title ?? `Homework ${code}`)),
      h(
        "p",
        { class: "row quiet" },
        seen && h("span", {}, h("bdi", {}, seen.name), ` · ${seen.standing}`),
        button("Forget", () => leaveDevice(token).then(draw), { class: "link" }),
      ),
    );

  function draw() {
    const items = heldHomework().map(item);
    refill(element, h("h2", {}, "Your homework"), h("ul", { class: "ruled" }, items));
    element.hidden = !items.length;
  }

  draw();
  addEventListener("forgotten", draw, { signal });
  return element;
}
