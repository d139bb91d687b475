// Clears what this browser keeps of games and classes that the service no longer has.

import { failedWith, viewClass, viewGame } from "./api/client.js";
import { viewHomework } from "./api/homework.js";
import { forgetOldRequests } from "./classes/joining.js";
import { forgetClass, knownClasses } from "./classes/known.js";
import { forgetHomework, heldHomework, workLink } from "./classes/own-homework.js";
import { links } from "./lib/links.js";
import { forgetTable, tableIds } from "./table/seats.js";

/** @typedef {{link: string, open: () => Promise<unknown>, forget: () => void, endings?: string[]}} Kept */

// The latest few are asked about at every page, and the rest once until the site is loaded again.
const LATEST = 3;
/** @type {Set<string>} */
const found = new Set();

/** @param {Kept[]} kept The latest first. */
const due = (kept) => kept.filter(({ link }, place) => place < LATEST || !found.has(link));

/**
 * Asks about one at a time, behind the page. Only the service's own word clears anything.
 * @param {AbortSignal} signal
 */
export async function forgetDeleted(signal) {
  forgetOldRequests();
  const tables = tableIds().map((id) => ({
    link: links.table(id),
    open: () => viewGame(id, null),
    forget: () => forgetTable(id),
  }));
  const classes = knownClasses().map(({ id, token }) => ({
    link: links.class(id),
    open: () => viewClass(id, token),
    forget: () => forgetClass(id),
  }));
  const homework = heldHomework().map(({ id, token, seen }) => ({
    link: workLink(id, seen?.pupil),
    open: () => viewHomework(id, token),
    forget: () => forgetHomework(token),
    endings: ["wrong_token"], // the pupil was removed
  }));
  for (const { link, open, forget, endings = [] } of [tables, classes, homework].flatMap(due)) {
    if (signal.aborted) return;
    if (link === location.hash) continue; // a live page sees to its own
    try {
      await open();
      found.add(link);
    } catch (error) {
      if (failedWith(error, "unreachable")) return;
      if (!failedWith(error, "unknown_game", "unknown_class", ...endings)) continue;
      forget();
      dispatchEvent(new Event("forgotten"));
    }
  }
}
