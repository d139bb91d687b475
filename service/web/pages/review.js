// The review of a finished game, or of a saved record.

import { ApiError, failedWith } from "../api/client.js";
import { announce, button, h, linkButton, refill, setTitle } from "../lib/dom.js";
import { links, revisit } from "../lib/links.js";
import { errorLine, field, guarded, messageOf } from "../parts/form.js";
import { retryScreen } from "../review/retry.js";
import {
  alreadyOpen,
  forgetReviews,
  hasRecord,
  openRecord,
  openReview,
  RECORD,
} from "../review/sources.js";
import { reviewLink, Study } from "../review/study.js";
import { summaryScreen } from "../review/summary.js";
import { turnScreen } from "../review/turn.js";

/** @import { Visit } from "../main.js" */

const LARGEST_RECORD = 1 << 20; // bytes, which is the most that the service takes
const WORKING = "Looking for the best play of each turn…";

/** Gives null unless the file holds a JSON object with a game's events. @param {File} file */
async function readRecord(file) {
  try {
    const record = file.size <= LARGEST_RECORD && JSON.parse(await file.text());
    return record?.events ? record : null;
  } catch {
    return null;
  }
}

/** @param {AbortSignal} signal */
function recordPicker(signal) {
  const input = h("input", { type: "file", accept: ".json,application/json" });
  const [error, progress] = [errorLine(input), h("p", { class: "notice", role: "status" })];
  const open = guarded(error, async () => {
    const [file] = input.files ?? [];
    if (!file) return;
    progress.textContent = WORKING;
    try {
      const record = await readRecord(file);
      const detail = `${file.name} is not the record of a game.`;
      if (!record) throw new ApiError({ code: "invalid_record", detail });
      const { seat } = await openRecord(record);
      if (!signal.aborted) location.assign(reviewLink(RECORD, seat));
    } finally {
      progress.textContent = "";
      input.value = ""; // or choosing the same file again would do nothing
    }
  });
  input.addEventListener("change", open);
  return h(
    "div",
    { class: "page narrow stack review" },
    h("h1", {}, "Review a saved game"),
    h(
      "p",
      {},
      "When a game ends, “Save the record” gives a file. Open it here to see each turn beside its best play.",
    ),
    field("Record", input),
    progress,
    error,
  );
}

/** @param {string} id @param {unknown} error */
const failure = (id, error) => [
  h("h1", {}, "Review"),
  h("p", { role: "alert" }, messageOf(error)),
  h(
    "p",
    { class: "row" },
    id === RECORD || failedWith(error, "unknown_game")
      ? linkButton("Open a saved record", "#/review")
      : linkButton("Back to the game", links.table(id)),
    !failedWith(error, "unknown_game", "invalid_seat") && button("Reload", revisit),
  ),
];

/** The screen that the address asks for. @param {Study} study @param {Visit} visit */
function screenOf(study, { query, signal }) {
  const turn = study.turns[Number(query.get("try") ?? query.get("turn")) - 1];
  if (!turn) return summaryScreen(study);
  if (query.has("try") && turn.best) return retryScreen(study, turn, signal);
  const { screen, step } = turnScreen(study, turn);
  /** @param {KeyboardEvent} event */
  function stepByArrow({ key, altKey, ctrlKey, metaKey }) {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !(altKey || ctrlKey || metaKey || document.querySelector("dialog[open]"))) step(by);
  }
  addEventListener("keydown", stepByArrow, { signal });
  return screen;
}

/** @param {Visit} visit */
export function reviewPage(visit) {
  const { parts, query, rules, signal } = visit;
  const id = parts[0] ?? RECORD;
  const seat = /^\d+$/.test(query.get("seat") ?? "") ? Number(query.get("seat")) : null;
  setTitle("Review");
  signal.addEventListener("abort", () => /\/review\b/.test(location.hash) || forgetReviews());
  if (id === RECORD && (seat === null || !hasRecord())) return recordPicker(signal);

  const page = h("div", { class: "page stack review" });
  /** @param {import("../review/sources.js").Opened} opened */
  const show = (opened) => refill(page, screenOf(new Study(id, opened, rules), visit));
  const known = alreadyOpen(id, seat);
  if (known) {
    show(known);
    return page;
  }
  page.append(h("h1", {}, "Review"), h("p", { class: "empty" }, WORKING));
  openReview(id, seat).then(
    (opened) => {
      if (signal.aborted) return;
      if (opened.seat !== seat) history.replaceState(null, "", reviewLink(id, opened.seat));
      show(opened);
      announce("The review is ready.");
    },
    (error) => refill(page, failure(id, error)),
  );
  return page;
}
