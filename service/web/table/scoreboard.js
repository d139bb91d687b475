import { h, unseen } from "../lib/dom.js";
import { counted, figure } from "../lib/words.js";
import { absence, playerName, resignedLast } from "./players.js";
import { lonePlayer } from "./turn.js";

/** @import { GameView } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @param {Connection} connection */
export const headline = ({ view, isShared }) =>
  view.paused ? "Paused" : `${view.last_round ? "Last round: " : ""}${awaited(view, isShared)}`;

/** What the table is waiting for. @param {GameView} view @param {boolean} isShared */
function awaited({ turn, seat, phase, players }, isShared) {
  if (turn === null) return "Game over";
  const { name, bot, stand_in: isAway } = players[turn];
  if (isAway) return `A bot is thinking for ${name}`;
  const isOwn = turn === seat && !isShared;
  if (phase === "answer") return isOwn ? "A question for you" : `${name} is challenged`;
  if (phase === "challenge") return isOwn ? "Accept or challenge" : `${name} may challenge`;
  if (isOwn) return "Your turn";
  return bot ? `${name} is thinking` : `${name}'s turn`;
}

/** The seats of whoever is looking at this device, as far as it knows. @param {Connection} connection */
function ownSeats({ view, token, sharers }) {
  if (!token || view.kind === "solitaire") return [];
  return view.seat === null ? [...sharers, lonePlayer(view)] : [view.seat];
}

/** @param {Connection} connection @param {HTMLElement[]} limits */
export function scoreboard(connection, limits) {
  const { view } = connection;
  const { players, order, turn, bag } = view;
  const own = ownSeats(connection);
  const present = order.filter((place) => !players[place].gone || own.includes(place));
  const items = resignedLast(view, present).map((place) => {
    const { score, resigned, tiles, swaps_left: swaps } = players[place];
    const stock = swaps === null ? counted(tiles, "tile") : `${counted(swaps, "swap")} left`;
    const name = playerName(view, place);
    if (own.includes(place)) name.append(h("b", { class: "you" }, "you"));
    return h(
      "li",
      { class: resigned && "resigned", "aria-current": place === turn && "true" },
      name,
      h("b", { class: "score" }, figure(score), unseen(" points")),
      h("small", {}, absence(view, place) || stock),
    );
  });
  return h(
    "ul",
    { class: "scoreboard", "aria-label": "Scores" },
    items,
    h(
      "li",
      { class: "bag" },
      h("span", { class: "name" }, "Bag"),
      h("b", { class: "score" }, bag.size, unseen(" tiles")),
    ),
    limits,
  );
}
