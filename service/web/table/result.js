// The final screen.

import { askForRematch, urls } from "../api/client.js";
import { button, h, linkButton } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted, figure, listed } from "../lib/words.js";
import { errorLine, guarded } from "../parts/form.js";
import { tileRow } from "../parts/tile.js";
import { sitDown } from "./seats.js";

/** @import { Reckoning, Result, Rules, View } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @type {Record<Result["ending"], string>} */
const ENDINGS = {
  went_out: "The bag is empty and a rack was cleared.",
  passes: "Everyone kept passing.",
  resignation: "Everyone else resigned.",
  clean_bench: "A Clean Bench: nothing is left to lay.",
  ended: "The game was ended with tiles to spare.",
};

/** @param {View} view @param {Result} result */
export function outcome({ players }, { rank, winners }) {
  if (rank) return `Rank: ${rank}`;
  const names = listed(winners.map((seat) => players[seat].name ?? ""));
  return winners.length > 1 ? `${names} share the win` : `${names} wins`;
}

/** @param {string | null} name @param {Reckoning} reckoning */
function arithmetic(name, { played, leftover, collected, bonus, total, rack }) {
  /** @param {import("../lib/dom.js").Child} term @param {string} amount */
  const line = (term, amount) => h("div", {}, h("dt", {}, term), h("dd", {}, amount));
  return h(
    "li",
    {},
    h("h3", {}, h("bdi", {}, name)),
    h(
      "dl",
      { class: "sums" },
      line("Plays", figure(played)),
      leftover > 0 && line(["Left over ", tileRow(rack)], `−${leftover}`),
      collected > 0 && line("From the other racks", `+${collected}`),
      bonus > 0 && line("Clean Bench", `+${bonus}`),
      line("Total", figure(total)),
    ),
  );
}

/** @param {Rules} rules @param {Result} result */
function nextRank({ ranks }, { rank, scores: [{ total }] }) {
  const next = ranks[ranks.findIndex(({ name }) => name === rank) + 1];
  return next?.min_score && ` ${counted(next.min_score - total, "point")} short of ${next.name}.`;
}

/** @param {Connection} connection @param {Result} result @param {Rules} rules */
export function resultPanel({ view, token }, result, rules) {
  const error = errorLine();
  const rematch = guarded(error, async () => sitDown(await askForRematch(view.id, token)));
  const standings = view.order.toSorted((a, b) => result.scores[b].total - result.scores[a].total);
  return h(
    "section",
    { class: "card stack result", "aria-label": "Result" },
    h("h2", {}, outcome(view, result)),
    h("p", {}, ENDINGS[result.ending], (result.rank && nextRank(rules, result)) || null),
    h(
      "ol",
      { class: "ruled" },
      standings.map((seat) => arithmetic(view.players[seat].name, result.scores[seat])),
    ),
    h(
      "p",
      { class: "row" },
      token &&
        button(view.rematch ? "Join the rematch" : "Play again", rematch, {
          class: "button primary",
          "data-key": "rematch",
        }),
      !token && view.rematch && linkButton("Watch the rematch", links.table(view.rematch)),
      linkButton("Lab notebook", links.notebook(view.id)),
      h("a", { href: urls.record(view.id), download: "game.json" }, "Save the record"),
    ),
    error,
  );
}
