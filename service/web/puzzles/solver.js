// One puzzle to solve. Practice, homework, today's puzzle and a game's review all show this.

import { collect } from "../collection.js";
import { announce, button, focusOn, h, refill } from "../lib/dom.js";
import { steady } from "../lib/steady.js";
import { load, save } from "../lib/storage.js";
import { cancelDialogs } from "../parts/dialog.js";
import { sketch } from "../parts/sketches.js";
import { displayed, markedName } from "../parts/verdict.js";
import { readingOrder } from "../table/squares.js";
import { boardWork } from "./board-work.js";
import { rowWork } from "./row-work.js";

/** @import { AttemptResult, ChargeBody, LaidTile, Puzzle, Solution } from "../api/types.js" */
/** @import { Variant, VariantBody } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */

/**
 * @typedef {object} Solving
 * @property {Pick<Puzzle, "task" | "name" | "board" | "rack"> & Partial<Pick<Puzzle, "rules">>} puzzle
 * @property {import("../table/bench.js").Box & {variants?: (Variant | VariantBody)[]}} rules For
 *   the tiles' points and the board's squares. Charges can be stated if "ions" is among these
 *   `variants`, as a game's rules name them, or among the puzzle's own.
 * @property {(placements: LaidTile[], misses: number, charges: ChargeBody[]) =>
 *   Promise<AttemptResult>} judge No placements ask for help.
 * @property {AttemptResult | null} [last] The last answer, to carry on from.
 * @property {(result: AttemptResult) => unknown} [onResult] It is over once there is a `solution`.
 * @property {Child} [after] Shown once it is over, such as a Next button.
 * @property {AbortSignal} signal
 *
 * @typedef {{placements: LaidTile[], charges: ChargeBody[]}} Laid
 *
 * @typedef {object} Work Where the tiles of one kind of puzzle are laid.
 * @property {HTMLElement} surface
 * @property {Child} tools What lays tiles on it.
 * @property {Child} [notes] Shown under the buttons.
 * @property {import("../table/remarks.js").Remarks} remarks
 * @property {import("../table/backlog.js").Backlog} backlog
 * @property {() => Laid} laid
 * @property {() => boolean} isReady Whether there is an answer to check. If not, it says why.
 * @property {() => void} clear
 * @property {(solution: Solution) => HTMLElement} solved The surface with a solution on it.
 *
 * @typedef {object} Setting What a `Work` is made from, beside the puzzle.
 * @property {HTMLElement} screen
 * @property {Laid} laid The tiles to start with.
 * @property {(laid: Laid) => void} onChange
 * @property {() => void} check
 * @property {AbortSignal} signal Aborts once the puzzle is over, or left.
 */

const DRAFT = "puzzle-draft";
/** Sent, it asks for help. @type {Laid} */
const NOTHING = { placements: [], charges: [] };

/** Equal for equal answers, in whatever order their tiles were laid. @param {Laid} laid */
const gist = ({ placements, charges }) =>
  JSON.stringify([[...placements].sort(readingOrder), charges]);

/** A play on a board makes its crossings too. @param {Solution} solution */
const madeBy = ({ play, verdict }) => play?.formulas.map((formula) => formula.verdict) ?? [verdict];

/** @param {AttemptResult} result @param {boolean} wasAsked The clue then needs no introduction. */
const advice = ({ message, answer, clue }, wasAsked) => [
  !(wasAsked && clue) && h("p", { class: answer === null ? "notice" : "miss" }, message),
  clue && h("p", { class: "notice" }, h("b", {}, "Clue: "), clue),
];

/** @param {AttemptResult} result @param {Solution} solution @param {Child} after */
function ending({ solved, message, answer }, solution, after) {
  const { verdict } = solution;
  const name = markedName(verdict);
  return h(
    "div",
    { class: "card ending", "data-solved": solved },
    h("h3", {}, solved ? "Solved" : "The solution"),
    !solved && answer !== null && h("p", { class: "miss" }, message),
    h("p", {}, solved ? message : solution.message),
    h(
      "figure",
      {},
      verdict.structure && sketch(verdict.structure, `${verdict.display} ${name ?? ""}`),
      h("figcaption", {}, displayed(verdict.display), " ", h("span", {}, name)),
    ),
    h("div", { class: "row" }, after),
  );
}

/** @param {Solving} solving */
export function solver(solving) {
  const { puzzle, judge, onResult, after, signal } = solving;
  let last = solving.last ?? null;
  const screen = h("section", { class: `solver ${puzzle.name ? "make-it" : "best-play"}` });
  const task = h("h2", {}, puzzle.task);
  const working = new AbortController();
  signal.addEventListener("abort", () => working.abort());

  // The tiles of the one puzzle in hand are kept, so that a reload loses nothing. The address
  // keeps apart two pupils who do the same homework on one device.
  const position = JSON.stringify([location.hash, puzzle.name, puzzle.board, puzzle.rack]);
  const saved = load(DRAFT, "sessionStorage");
  /** @type {{position: string, laid: Laid, checked: string}} */
  const draft = saved?.position === position ? saved : { position, laid: NOTHING, checked: "" };
  const keep = () => working.signal.aborted || save(DRAFT, draft, "sessionStorage");

  const work = (puzzle.name ? rowWork : boardWork)(solving, {
    screen,
    laid: draft.laid,
    onChange(laid) {
      draft.laid = laid;
      keep();
    },
    check,
    signal: working.signal,
  });
  const { remarks, backlog } = work;
  const told = h("div", { class: "advice" });
  const stuck = button("", () => backlog.add(() => send(NOTHING)), { class: "button more-help" });
  const wasAsked = () => draft.checked === gist(NOTHING);

  function check() {
    if (!work.isReady()) return;
    const laid = work.laid();
    // A double tap must not count as two misses.
    if (!last?.answer || gist(laid) !== draft.checked) return send(laid);
    remarks.complain("You have checked these tiles already. Change them, and check again.");
  }

  /** Tiles may still be moved while it is under way. @param {Laid} laid */
  function send(laid) {
    if (last?.solution) return;
    remarks.attempt(async () => {
      remarks.showWaiting(true);
      const result = await judge(laid.placements, last?.misses ?? 0, laid.charges).finally(() =>
        remarks.showWaiting(false),
      );
      last = result;
      draft.checked = gist(laid);
      keep();
      if (result.solved && result.solution) collect(madeBy(result.solution));
      if (!signal.aborted) tell(result);
      onResult?.(result);
    });
  }

  /** @param {AttemptResult} result */
  function tell({ solved, message, clue, solution }) {
    const shown = draw();
    const help = solution ? !solved && solution.message : clue && `Clue: ${clue}`;
    announce([solved && "Solved.", !wasAsked() && message, help].filter(Boolean).join(" "));
    if (solution) {
      save(DRAFT, null, "sessionStorage");
      cancelDialogs();
      // Never onto a button, which a second Enter would press.
      focusOn(shown);
    }
    shown.scrollIntoView({ block: "nearest" });
    if (solution) steady("button, .button");
    else if (wasAsked()) steady(".more-help");
  }

  /** Shows the last answer, and gives the element that holds it. */
  function draw() {
    if (last?.solution) {
      working.abort();
      const panel = ending(last, last.solution, after);
      screen.classList.add("over");
      screen.replaceChildren(task, work.solved(last.solution), panel);
      return panel;
    }
    stuck.textContent = last?.clue ? "Show the solution" : "I'm stuck";
    refill(told, last && advice(last, wasAsked()));
    return told;
  }

  const buttons = h(
    "div",
    { class: "answering" },
    button("Clear", () => backlog.add(work.clear)),
    stuck,
    button("Check", () => backlog.add(check), { class: "button primary" }),
  );
  const desk = h("div", { class: "desk" }, work.tools, buttons, remarks.element, told, work.notes);
  screen.prepend(task, work.surface, desk);
  draw();
  return screen;
}
