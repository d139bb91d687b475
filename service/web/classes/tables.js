// Every table of a class at a glance.

import { button, h, refill, unseen } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted, figure, listed, tableName } from "../lib/words.js";
import { guarded } from "../parts/form.js";
import { awaitedAt, present } from "./live-class.js";
import { fillSeat, manageSeat } from "./seating.js";
import { smallBoard } from "./small-board.js";

/** @import { ClassTableBody, ClassView, Rules, SeatBody } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { LiveClass } from "./live-class.js" */

/** @param {ClassTableBody} table @param {ClassView} view */
function progress({ status, paused, round, last_round: isLast, seconds_left: left }, view) {
  if (status === "waiting") return view.status === "waiting" ? "" : "Not started";
  if (status === "finished") return "Finished";
  if (paused) return "Paused";
  if (isLast) return "Last round";
  const rounds = view.rounds ? `Round ${round} of ${view.rounds}` : `Round ${round}`;
  return left === null ? rounds : `${rounds} · ${Math.ceil(left / 60)} min left`;
}

/** @param {ClassTableBody} table @returns {Child} */
function news(table) {
  const { players, winners, stuck, refused, thinking_seconds: seconds } = table;
  const won = players.filter(({ seat }) => winners.includes(seat)).map(({ name }) => name);
  if (won.length) return `${listed(won)} ${won.length > 1 ? "share the win" : "wins"}`;
  const name = awaitedAt(table)?.name;
  if (!name) return "";
  const minutes = Math.floor((seconds ?? 0) / 60);
  const wait = stuck && minutes > 0 && !refused.length && `, for ${minutes} min`;
  // Only a count, since a refused formula tells the room what is on the rack.
  const tries = refused.length > 0 && `: ${counted(refused.length, "refusal")}`;
  return [h("bdi", {}, name), stuck ? " is stuck" : "'s turn", wait, tries];
}

/** @param {LiveClass} schoolClass @param {number} number @param {Rules} rules @param {HTMLElement} error */
function tableCard(schoolClass, number, rules, error) {
  const [state, seats] = [h("span", { class: "quiet" }), h("ul", { class: "class-seats" })];
  const [board, latest] = [smallBoard(rules), h("p", { class: "class-news" })];
  const link = h("a", { href: links.table(schoolClass.view.tables[number].id) }, tableName(number));
  const fill = guarded(error, () => fillSeat(schoolClass, number, rules));
  const adder = button("Add a bot", fill, { class: "link" });
  const element = h(
    "section",
    { class: "card class-table", "aria-label": tableName(number) },
    board.element,
    h(
      "div",
      { class: "class-sitting" },
      h("div", { class: "spread" }, h("h2", {}, link), state),
      seats,
      h("div", { class: "spread" }, latest, adder),
    ),
  );
  let drawn = "";

  /** @param {SeatBody} player @param {ClassTableBody} table */
  function seatItem({ seat, name, score, resigned, stand_in: isAway }, { turn, status }) {
    const label = [
      h("bdi", { title: name }, name),
      (isAway || resigned) && h("small", {}, resigned ? " resigned" : " away"),
      status !== "waiting" && h("b", {}, unseen(", "), figure(score), unseen(" points")),
    ];
    const manage = guarded(error, () => manageSeat(schoolClass, number, seat, rules));
    return h(
      "li",
      { "aria-current": seat === turn && "true" },
      button(label, manage, { class: "class-seat", "data-key": seat, "aria-haspopup": "dialog" }),
    );
  }

  function draw() {
    const { view } = schoolClass;
    const table = view.tables[number];
    element.hidden = view.status !== "waiting" && !present(table).length;
    element.classList.toggle("stuck", table.stuck);
    state.textContent = progress(table, view);
    adder.hidden = !table.open_seats || !present(table).length;
    board.element.hidden = view.status === "waiting";
    board.show(table.board);
    refill(latest, news(table));
    // Redrawn only when they change, so that another table's move takes none from under a finger.
    const seating = JSON.stringify([table.players, table.turn, table.status, view.status]);
    if (seating === drawn) return;
    drawn = seating;
    const vacant = Array.from({ length: view.status === "waiting" ? table.open_seats : 0 }, () =>
      h("li", { class: "class-seat vacant" }, "Open seat"),
    );
    refill(
      seats,
      present(table).map((player) => seatItem(player, table)),
      vacant,
    );
  }

  return { element, draw };
}

/** @param {LiveClass} schoolClass @param {Rules} rules @param {HTMLElement} error */
export function tableGrid(schoolClass, rules, error) {
  const element = h("div", { class: "class-tables" });
  /** @type {ReturnType<typeof tableCard>[]} */
  const cards = [];
  schoolClass.watch(() => {
    while (cards.length < schoolClass.view.tables.length) {
      cards.push(tableCard(schoolClass, cards.length, rules, error));
      element.append(cards[cards.length - 1].element);
    }
    for (const card of cards) card.draw();
    // On a projector the tables share the screen: a few side by side, and more in a square.
    const count = Math.max(1, cards.filter((card) => !card.element.hidden).length);
    const columns = count <= 3 ? count : Math.ceil(Math.sqrt(count));
    element.style.setProperty("--columns", String(columns));
  });
  return element;
}
