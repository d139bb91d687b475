// Puts the screen of a game together.

import { announce, focusOn, h, refill, setTitle } from "../lib/dom.js";
import { cancelDialog } from "../parts/dialog.js";
import { Bench } from "./bench.js";
import { Board } from "./board.js";
import { challengePanel } from "./challenge.js";
import { clock } from "./clock.js";
import { controls } from "./controls.js";
import { startDrag } from "./drag.js";
import { Hand } from "./hand.js";
import { handover, isHandover } from "./handover.js";
import { movesSince, recentMoves } from "./history.js";
import { preview } from "./preview.js";
import { rack } from "./rack.js";
import { outcome, resultPanel } from "./result.js";
import { headline, scoreboard } from "./scoreboard.js";
import { sidebar } from "./sidebar.js";
import { boardKeys, KEYS } from "./typing.js";

/** @import { Rules } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** Tells a screen reader, and the tab's title, what has happened. @param {Connection} connection */
function narrate(connection) {
  let told = connection.view.version;
  connection.watch(() => {
    const { view } = connection;
    const news = movesSince(view, told).map((paragraph) => paragraph.textContent);
    const state = view.result ? outcome(view, view.result) : headline(view);
    told = view.version;
    announce([...news, `${state}.`, view.question?.text].join(" "));
    setTitle(state);
  });
}

/**
 * What takes the player's attention ahead of the rack.
 * @param {Connection} connection
 * @param {Rules} rules
 */
function prompt(connection, rules) {
  const { result, seat, kind } = connection.view;
  if (result) return resultPanel(connection, result, rules);
  if (isHandover(connection)) return handover(connection);
  const isWatching = !connection.token || (kind === "online" && seat === null);
  const notice = isWatching && h("p", { class: "notice" }, "You are watching this table.");
  return challengePanel(connection) ?? notice;
}

/** @param {Connection} connection @param {Rules} rules */
export function gameScreen(connection, rules) {
  const bench = new Bench(connection);
  const hand = new Hand(bench, rules.board_size);
  const board = new Board(connection, hand, rules);
  const buttons = controls(connection, hand, board);
  board.element.addEventListener("keydown", boardKeys(hand, buttons));

  const [title, scores, prompts] = [h("h1"), h("div"), h("div", { class: "prompts" })];
  const recent = h("div", { class: "recent quiet" });
  const workbench = h(
    "div",
    { class: "stack" },
    rack(hand),
    buttons.element,
    preview(connection, bench, board),
  );
  let wasHandover = false;

  connection.watch(() => {
    const { view } = connection;
    const isSeated = view.seat !== null && !view.players[view.seat].resigned;
    title.textContent = headline(view);
    refill(scores, scoreboard(view));
    refill(prompts, prompt(connection, rules));
    refill(recent, recentMoves(view));
    workbench.hidden = !isSeated || Boolean(view.result);
    if (view.result || isHandover(connection)) {
      // The clock may end a turn in mid-question, and the answer must not count for the next.
      cancelDialog();
      hand.rest();
      focusOn(prompts);
    } else if (wasHandover && !prompts.firstChild) {
      board.focus();
    }
    wasHandover = isHandover(connection);
  });
  narrate(connection);

  return h(
    "div",
    { class: "game", onpointerdown: (event) => startDrag(hand, event) },
    h(
      "div",
      { class: "standing" },
      h("div", { class: "spread" }, title, clock(connection)),
      scores,
    ),
    h("p", { id: "board-help", hidden: true }, KEYS.map((pair) => pair.join(": ")).join(" ")),
    board.element,
    h("div", { class: "bench stack" }, prompts, workbench, recent),
    sidebar(connection, rules),
  );
}
