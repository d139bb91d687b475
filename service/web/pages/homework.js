// A pupil's homework: the list of their puzzles, and the one in hand.

import { ApiError, failedWith, newKey } from "../api/client.js";
import { attemptHomework, readSetPuzzle, viewHomework } from "../api/homework.js";
import { isToDo, OUTCOMES, outcomeSign, standing, WHY_WITHDRAWN } from "../classes/outcomes.js";
import {
  forgetHomework,
  heldHomework,
  leaveDevice,
  rememberHomework,
  workLink,
} from "../classes/own-homework.js";
import { button, factList, h, linkButton, setTitle } from "../lib/dom.js";
import { absolute } from "../lib/links.js";
import { ask } from "../parts/dialog.js";
import { siteOf } from "../parts/invitation.js";
import { displayed } from "../parts/verdict.js";
import { solver } from "../puzzles/solver.js";

/** @import { AttemptResult, LaidTile, WorkView } from "../api/types.js" */
/** @import { Visit } from "../main.js" */

// Withdrawn, or finished in another tab. The list says which.
const NOT_TO_DO = ["unknown_puzzle", "puzzle_over"];

/** @param {string} detail */
const shutOut = (detail) => new ApiError({ code: "wrong_token", detail });

/** @param {string} id @param {string | null} pupil Without one, whoever has just been let in. */
async function openWork(id, pupil) {
  const own = heldHomework().filter((each) => each.id === id);
  const held =
    pupil === null
      ? (own.find(({ seen }) => !seen) ?? own[0])
      : own.find(({ seen }) => String(seen?.pupil) === pupil);
  if (!held) {
    throw shutOut(
      "To open homework on this device, enter its code on the front page, and then your passcode.",
    );
  }
  try {
    return { token: held.token, view: await viewHomework(id, held.token) };
  } catch (error) {
    if (!failedWith(error, "unknown_class", "wrong_token")) throw error;
    forgetHomework(held.token);
    throw shutOut(
      failedWith(error, "unknown_class")
        ? "This homework was deleted, or has expired."
        : `The teacher has removed this work, or moved it to another device. The homework's code is ${held.code}.`,
    );
  }
}

/** The first unfinished puzzle after this one, going round. @param {WorkView} view */
function nextPlace({ puzzles }, after = -1) {
  const places = puzzles.flatMap((puzzle, n) => (isToDo(puzzle) && n !== after ? n : []));
  return places.find((place) => place > after) ?? places[0];
}

/** Shown only on request, since a neighbour could read it. @param {WorkView} view */
const showPasscode = ({ code, passcode }) =>
  ask(
    "Write these down",
    () => [
      factList([
        ["Go to", siteOf(absolute("#/"))],
        ["Code", h("b", { class: "table-code to-copy" }, code)],
        ["Passcode", h("b", { class: "table-code to-copy" }, passcode)],
      ]),
      h("p", {}, "The passcode is yours alone. Whoever has it can see and change your work."),
    ],
    { dismiss: "Close" },
  );

/** @param {WorkView} view @param {string} token */
function listPage(view, token) {
  const { id, title, name, pupil, open, passcode, puzzles } = view;
  const next = open ? nextPlace(view) : undefined;
  const solved = puzzles.filter(({ answer, outcome }) => answer && outcome !== "not_solved");
  const counting = puzzles.filter(({ outcome }) => outcome !== "withdrawn");
  const isNew = counting.every(({ outcome }) => outcome === "not_tried");
  const isForTab = heldHomework().some((held) => held.token === token && held.forTab);
  const items = puzzles.map(({ task, outcome, answer }, place) =>
    h(
      "li",
      {},
      outcomeSign(outcome),
      h(
        "p",
        {},
        open && isToDo(puzzles[place]) ? h("a", { href: workLink(id, pupil, place) }, task) : task,
        answer !== null && [" ", displayed(answer)],
      ),
      h("small", {}, OUTCOMES[outcome].title),
    ),
  );
  async function leave() {
    if (await leaveDevice(token, passcode)) location.replace("#/");
  }
  const ending = open
    ? `All done. You solved ${solved.length} of ${counting.length}, and your teacher has your work.`
    : "The teacher has closed this homework, and has your work.";
  const [heading, advice] = isForTab
    ? ["Write down your passcode", "Once this tab is closed, you need your passcode to carry on."]
    : ["Finishing somewhere else?", "On another device you need your passcode."];
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, h("bdi", {}, title)),
    h("p", { class: "lead" }, h("bdi", {}, name), ` · ${standing(view)}`),
    counting.length < puzzles.length && h("p", { class: "notice" }, WHY_WITHDRAWN),
    next === undefined
      ? h("p", { class: "card" }, ending)
      : linkButton(isNew ? "Start" : "Carry on", workLink(id, pupil, next), {
          class: "button primary",
        }),
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, next === undefined ? "Before you leave" : heading),
      next !== undefined && h("p", {}, `Each answer is saved as you go. ${advice}`),
      h(
        "p",
        { class: "row" },
        button("Show my passcode", () => showPasscode(view)),
        button("Forget me here", leave),
      ),
    ),
    h("ol", { class: "card ruled own-tasks", "aria-label": "Your puzzles" }, items),
  );
}

/** @param {WorkView} view @param {string} token @param {number} place @param {Visit} visit */
async function puzzlePage(view, token, place, { rules, signal }) {
  const { id, title, name, pupil, puzzles } = view;
  const puzzle = await readSetPuzzle(id, token, place);
  const next = nextPlace(view, place);
  // In place of this page, so that Back leads to the list and not through finished puzzles.
  const goOn = () => location.replace(workLink(id, pupil, next));
  let unanswered = { sent: "", key: "" };

  /** The same tiles keep their key until they are answered. @param {LaidTile[]} placements */
  async function judge(placements) {
    const sent = JSON.stringify(placements);
    if (unanswered.sent !== sent) unanswered = { sent, key: newKey() };
    try {
      const result = await attemptHomework(id, token, { place, placements }, unanswered.key);
      unanswered = { sent: "", key: "" };
      return result;
    } catch (error) {
      if (failedWith(error, ...NOT_TO_DO) && !signal.aborted) location.replace(workLink(id, pupil));
      throw error;
    }
  }

  /** Keeps the front page's count true. @param {AttemptResult} result */
  function onResult({ solution }) {
    if (!solution || !heldHomework().some((held) => held.token === token)) return;
    puzzles[place].answer = solution.verdict.display;
    rememberHomework(view, token);
  }

  const label = next === undefined ? "See how you did" : "Next puzzle";
  const after = button(label, goOn, { class: "button primary" });
  return h(
    "div",
    { class: puzzle.name ? "page practice in-a-row" : "page practice" },
    h(
      "header",
      { class: "spread homework-head" },
      h("h1", {}, h("bdi", {}, name), " · ", h("bdi", {}, title)),
      h("p", { class: "progress" }, `Puzzle ${place + 1} of ${puzzles.length}`),
    ),
    solver({ puzzle, rules, judge, last: puzzle.last, onResult, after, signal }),
    h(
      "p",
      { class: "row quiet leaving" },
      h("a", { href: workLink(id, pupil) }, "All puzzles"),
      button("Finish on another device", () => showPasscode(view), { class: "link" }),
    ),
  );
}

/** @param {Visit} visit @returns {Promise<HTMLElement>} */
export async function homeworkPage(visit) {
  const { parts, query, signal } = visit;
  const { view, token } = await openWork(parts[0], query.get("pupil"));
  if (signal.aborted) return h("div");
  rememberHomework(view, token);
  setTitle(view.title);
  const place = Number(query.get("puzzle")) - 1;
  if (view.open && view.puzzles[place] && isToDo(view.puzzles[place])) {
    return puzzlePage(view, token, place, visit).catch((error) => {
      if (!failedWith(error, ...NOT_TO_DO)) throw error;
      return homeworkPage({ ...visit, query: new URLSearchParams({ pupil: `${view.pupil}` }) });
    });
  }
  history.replaceState(null, "", workLink(view.id, view.pupil));
  return listPage(view, token);
}
