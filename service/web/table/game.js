// Puts the screen of a game together.

import { announce, focusOn, h, hush, refill, setTitle } from "../lib/dom.js";
import { steady } from "../lib/steady.js";
import { cancelDialogs } from "../parts/dialog.js";
import { Attempts } from "./attempts.js";
import { challengePanel, questionPanel } from "./challenge.js";
import { clock, limits } from "./clock.js";
import { controls } from "./controls.js";
import { cancelDrag } from "./drag.js";
import { formulaList } from "./formulas.js";
import { handover, hideButton, isHandover } from "./handover.js";
import { movesSince, recentMoves } from "./history.js";
import { Laying } from "./laying.js";
import { pauseButton, pausePanel } from "./pause.js";
import { placeLine } from "./place.js";
import { preview } from "./preview.js";
import { rack } from "./rack.js";
import { outcome, resultPanel } from "./result.js";
import { headline, scoreboard } from "./scoreboard.js";
import { sidebar } from "./sidebar.js";
import { TableBench } from "./table-bench.js";

/** @import { Move, Rules } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */
/** @import { Remarks } from "./remarks.js" */

const WITHHELD = "Challenges are on, so the verdict and score wait until the play is settled.";
const COMMIT = "The referee gives its verdict when you press Play.";

/** Tells a screen reader, and the tab's title, what has happened. @param {Connection} connection */
function narrate(connection) {
  let [told, last] = [connection.view.version, ""];
  connection.turnEnds.watch(() => {
    last = "";
  });
  connection.watch(() => {
    const { view } = connection;
    const news = movesSince(view, told).map((paragraph) => paragraph.textContent);
    const state = view.result ? outcome(view, view.result) : headline(connection);
    told = view.version;
    if (news.length || state !== last)
      announce([...news, `${state}.`, view.question?.text].join(" "));
    last = state;
    setTitle(state);
  });
}

/** @param {Connection} connection */
const isWatching = ({ token, isShared, view }) => !token || (!isShared && view.seat === null);

/**
 * What the screen is for just now, and the panel that then stands in for the buttons.
 * @param {Connection} connection
 * @param {Remarks} remarks
 * @returns {[scene: string, panel: HTMLElement | null]}
 */
function sceneOf(connection, remarks) {
  const { view } = connection;
  const send = (/** @type {Move} */ move) => remarks.attempt(() => connection.move(move));
  if (view.result) return ["result", resultPanel(connection, view.result)];
  if (view.paused) return ["pause", pausePanel(connection, remarks)];
  if (isHandover(connection)) return ["handover", handover(connection, remarks)];
  if (view.question) {
    const scene = view.question.sketches.length ? "sketches" : "question";
    return [scene, questionPanel(view, view.question, send)];
  }
  if (view.actions.includes("accept")) return ["challenge", challengePanel(view, send)];
  const notice = isWatching(connection)
    ? "You are watching this table."
    : view.in_class && view.seat === null && "Your tiles stay hidden until your turn.";
  return ["play", notice ? h("p", { class: "notice" }, notice) : null];
}

/** @param {Connection} connection @param {Laying} laying */
function tablePreview(connection, { board, bench, typist }) {
  const attempts = new Attempts(connection, typist);
  const excuse = connection.view.rules.challenge === "none" ? COMMIT : WITHHELD;
  const { element, update } = preview(board, {
    position: () => connection.position,
    // A teacher can change this in mid-turn.
    withheld: () => (connection.view.rules.preview ? null : excuse),
    onVerdict: ({ reason }) =>
      attempts.judged({ placements: bench.placements, charges: bench.charges }, reason.code),
  });
  connection.health.watch(update);
  return element;
}

/** @param {Connection} connection @param {Rules} rules */
export function gameScreen(connection, rules) {
  const bench = new TableBench(connection, rules);
  const laying = new Laying(bench);
  const { hand, board, remarks, typist } = laying;
  const buttons = controls(connection, laying, bench);
  connection.health.watch(() => remarks.showWaiting(connection.isWaiting));

  const [title, scores, prompts] = [h("h1"), h("div"), h("div", { class: "prompts" })];
  const [tiles, verdict] = [rack(hand), tablePreview(connection, laying)];
  const recent = h("div", { class: "recent quiet" });
  const tools = [pauseButton(connection, remarks), hideButton(connection)];
  const limit = limits(connection);
  const screen = h(
    "div",
    { class: connection.view.classroom ? "game in-class" : "game" },
    h(
      "div",
      { class: "standing" },
      h("div", { class: "spread" }, title, clock(connection), tools),
      placeLine(connection.view),
      scores,
    ),
    formulaList(connection),
    board.element,
    h(
      "div",
      { class: "bench" },
      h("div", {}, tiles, buttons.element, prompts),
      h("div", {}, remarks.element, verdict, recent),
    ),
    sidebar(connection, rules),
  );

  const isOpen = () => !buttons.element.hidden;
  laying.listen(screen, { play: buttons.play, signal: connection.signal, isOpen });

  let isNewTurn = false;
  /** Whatever belongs to a turn ends with it. */
  function endTurn() {
    cancelDialogs();
    cancelDrag();
    hush();
    hand.backlog.clear();
    typist.forget();
    hand.markClue(null);
    hand.rest();
    isNewTurn = true;
  }

  function draw() {
    const { view } = connection;
    const [scene, panel] = sceneOf(connection, remarks);
    const hasRack = Boolean(view.rack?.length) && !view.result;
    const isNewScene = scene !== screen.dataset.scene;
    screen.dataset.scene = scene;
    screen.classList.toggle("watched", isWatching(connection));
    title.textContent = headline(connection);
    refill(scores, scoreboard(connection, limit));
    refill(prompts, panel);
    refill(recent, recentMoves(view));
    tiles.hidden = !hasRack;
    buttons.element.hidden = verdict.hidden = !hasRack || scene !== "play";
    // Never onto a button, which a second Enter would press.
    if (isNewTurn || (isNewScene && (hasRack || scene === "handover"))) {
      if (panel) focusOn(prompts);
      else board.focus({ preventScroll: true });
    }
    if (isNewTurn) scrollTo(0, 0);
    isNewTurn = false;
    steady();
  }

  connection.turnEnds.watch(endTurn);
  connection.watch(draw);
  narrate(connection);
  document.body.classList.add("at-table");
  connection.signal.addEventListener("abort", () => {
    document.body.classList.remove("at-table");
    hush();
  });
  return screen;
}
