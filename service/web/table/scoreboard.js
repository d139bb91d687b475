import { h, unseen } from "../lib/dom.js";
import { counted, figure } from "../lib/words.js";

/** @import { View } from "../api/types.js" */

/** What the table is waiting for. @param {View} view */
export function headline({ turn, seat, phase, players, kind }) {
  if (turn === null) return "Game over";
  const { name, bot } = players[turn];
  const isOwn = turn === seat && kind !== "pass_and_play";
  if (phase === "answer") return isOwn ? "A question for you" : `${name} is challenged`;
  if (phase === "challenge") return isOwn ? "Accept or challenge" : `${name} may challenge`;
  if (isOwn) return "Your turn";
  return bot ? `${name} is thinking` : `${name}'s turn`;
}

/** @param {View} view */
export function scoreboard({ players, order, turn, seat, kind, bag }) {
  const items = order.map((place) => {
    const { name, score, resigned, tiles, swaps_left: swaps } = players[place];
    const stock = swaps === null ? counted(tiles, "tile") : `${counted(swaps, "swap")} left`;
    return h(
      "li",
      { "aria-current": place === turn && "true" },
      h("bdi", { class: "name" }, name),
      h("b", { class: "score" }, figure(score), unseen(" points")),
      h("small", {}, kind === "online" && place === seat && "you, ", resigned ? "resigned" : stock),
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
  );
}
