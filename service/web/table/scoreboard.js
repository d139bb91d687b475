import { h, unseen } from "../lib/dom.js";
import { counted, figure } from "../lib/words.js";
import { absence, playerName, resignedLast } from "./players.js";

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

/** @param {GameView} view @param {HTMLElement[]} limits */
export function scoreboard(view, limits) {
  const { players, order, turn, seat, kind, bag } = view;
  const items = resignedLast(view, order).map((place) => {
    const { score, resigned, tiles, swaps_left: swaps } = players[place];
    const stock = swaps === null ? counted(tiles, "tile") : `${counted(swaps, "swap")} left`;
    return h(
      "li",
      { class: resigned && "resigned", "aria-current": place === turn && "true" },
      playerName(view, place),
      h("b", { class: "score" }, figure(score), unseen(" points")),
      h("small", {}, kind === "online" && place === seat && "you, ", absence(view, place) || stock),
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
