// The tabs beside the board.

import { readNotebook } from "../api/client.js";
import { h, refill } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { messageOf } from "../parts/form.js";
import { notebookCards, notebookTally } from "../parts/notebook.js";
import { referenceCard } from "../parts/reference-card.js";
import { tabs } from "../parts/tabs.js";
import { aboutTable } from "./about.js";
import { bagCounts } from "./bag.js";
import { moveHistory } from "./history.js";
import { ownSeat } from "./seats.js";

/** @import { GameView, Rules } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @param {Connection} connection
 * @param {(view: GameView) => import("../lib/dom.js").Child} draw
 */
function live(connection, draw) {
  const element = h("div", { class: "stack" });
  connection.watch(() => refill(element, draw(connection.view)));
  return element;
}

/**
 * Takes a tab's contents off the page during a question, which they might answer.
 * @param {Connection} connection
 * @param {HTMLElement} contents
 */
function closedBook(connection, contents) {
  const notice = h("p", { class: "empty closed-book" }, "Closed until the question is answered.");
  const element = h("div");
  connection.watch(() => {
    const shown = connection.view.question ? notice : contents;
    if (shown !== element.firstChild) refill(element, shown);
  });
  return element;
}

/** @param {Connection} connection */
function liveNotebook(connection) {
  const { id } = connection.view;
  const tally = h("span", { class: "quiet" });
  const cards = h("div");
  let written = -1;

  async function update() {
    const plays = connection.view.moves.filter((m) => m.formulas && m.outcome === "stands").length;
    if (plays === written || connection.view.question) return;
    written = plays;
    try {
      const { entries, withheld } = await readNotebook(id);
      if (plays !== written) return;
      if (withheld) written = -1; // a question began meanwhile
      tally.textContent = notebookTally(entries);
      refill(cards, notebookCards([...entries].reverse()));
    } catch (error) {
      written = -1;
      tally.textContent = messageOf(error);
    }
  }

  connection.watch(update);
  connection.health.watch(update);
  const link = h("a", {}, "Print or download");
  connection.watch(() => link.setAttribute("href", links.notebook(id, ownSeat(connection.view))));
  return h("div", { class: "stack" }, h("p", { class: "spread" }, tally, link), cards);
}

/** @param {Connection} connection @param {Rules} rules */
export const sidebar = (connection, rules) =>
  tabs("Beside the board", {
    Notebook: closedBook(connection, liveNotebook(connection)),
    Moves: closedBook(connection, live(connection, moveHistory)),
    Bag: live(connection, bagCounts),
    ...(connection.view.rules.hints && { Card: closedBook(connection, referenceCard(rules)) }),
    Table: aboutTable(connection, rules),
  });
