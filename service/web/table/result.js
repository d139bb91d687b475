// The final screen.

import { failedWith, joinRematch, urls } from "../api/client.js";
import { button, h, linkButton, unseen } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted, figure, listed } from "../lib/words.js";
import { ask } from "../parts/dialog.js";
import { choiceGroup, errorLine, guarded } from "../parts/form.js";
import { tileRow } from "../parts/tile.js";
import { creditFor } from "../player/games.js";
import { sharing } from "../player/sharing.js";
import { absence, hostTitle, isPerson, playerName, resignedLast } from "./players.js";
import { ownSeat, sitDown } from "./seats.js";

/** @import { GameView, ReckoningBody, ResultBody } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @type {Record<ResultBody["ending"], string>} */
const ENDINGS = {
  went_out: "The bag is empty and a rack was cleared.",
  passes: "Everyone kept passing.",
  resignation: "Everyone else has left the game.",
  clean_bench: "A Clean Bench: nothing is left to lay.",
  ended: "The game was ended with tiles to spare.",
  limit: "The game reached its limit.",
};

/** @param {GameView} view @param {ResultBody} result */
function ending(view, result) {
  const { kind } = view;
  if (result.ending === "ended" && kind !== "solitaire")
    return `The ${hostTitle(view)} ended the game.`;
  if (result.ending === "passes" && kind === "solitaire") return "The clock kept running out.";
  return ENDINGS[result.ending];
}

/** @param {GameView} view @param {ResultBody} result */
export function outcome({ players }, { rank, winners }) {
  if (rank) return `Rank: ${rank}`;
  if (!winners.length) return "No game was played";
  const names = listed(winners.map((seat) => players[seat].name ?? ""));
  return winners.length > 1 ? `${names} share the win` : `${names} wins`;
}

/** @param {GameView} view @param {number} seat @param {ReckoningBody} reckoning */
function arithmetic(
  view,
  seat,
  { played, stand_in: standIn, leftover, collected, bonus, total, rack },
) {
  /** @param {import("../lib/dom.js").Child} term @param {string} amount */
  const line = (term, amount) => h("div", {}, h("dt", {}, term), h("dd", {}, amount));
  const { hints } = view.players[seat];
  const mark = [absence(view, seat), hints && counted(hints, "hint")].filter(Boolean).join(", ");
  return h(
    "li",
    {},
    h("h3", {}, playerName(view, seat), mark && h("small", {}, ` ${mark}`)),
    h(
      "dl",
      { class: "reckoning" },
      line("Plays", figure(played - standIn)),
      standIn > 0 && line("By a bot, while away", `+${standIn}`),
      leftover > 0 && line(["Left over ", tileRow(rack)], `−${leftover}`),
      collected > 0 && line("From the other racks", `+${collected}`),
      bonus > 0 && line("Clean Bench", `+${bonus}`),
      line(unseen("Total"), figure(total)),
    ),
  );
}

/** @param {GameView} view @param {ResultBody} result */
function nextRank({ ranks }, { rank, scores: [{ total }] }) {
  const next = ranks[ranks.findIndex(({ name }) => name === rank) + 1];
  return next && ` ${counted((next.min_score ?? 0) - total, "point")} short of ${next.name}.`;
}

/** What the game did for this browser's player. @param {GameView} view */
function gains({ id }) {
  const { isBest, fresh = [] } = creditFor(id) ?? {};
  if (!isBest && !fresh.length) return null;
  const added = `${counted(fresh.length, "new substance")} for `;
  return h(
    "p",
    {},
    isBest && h("b", {}, "A personal best under these rules. "),
    fresh.length ? [added, h("a", { href: "#/collection" }, "your collection"), "."] : null,
  );
}

/** One device answers for everyone at it. @param {GameView} view */
const whoStays = ({ players }) =>
  ask("Who plays again?", (/** @type {(seats: number[]) => void} */ answer) => {
    const seats = choiceGroup(
      "Players",
      "checkbox",
      players.flatMap(({ name, gone }, seat) =>
        gone ? [] : [[String(seat), { title: name ?? "" }]],
      ),
      players.flatMap((player, seat) => (player.resigned || player.stand_in ? [] : String(seat))),
    );
    const error = errorLine(seats.element);
    function deal() {
      if (seats.values().length > 1) answer(seats.values().map(Number));
      else error.textContent = "Choose at least two players.";
    }
    return [seats.element, error, button("Deal", deal, { class: "button primary" })];
  });

/** @param {Connection} connection @param {HTMLElement} error */
function nextGame({ view, token, signal }, error) {
  const { id, kind, players, rematch, seat, host } = view;
  const watch = rematch && linkButton("Watch the rematch", links.table(rematch));
  const isOut = seat === null || players[seat].gone;
  if (!token || (isOut && !host)) return watch;
  const staying = players.filter(({ gone }) => !gone);
  const hasOthers = staying.filter(isPerson).length > 1;
  const again = guarded(error, async () => {
    const mayShrink = kind === "pass_and_play" && hasOthers && staying.length > 2 && !rematch;
    const seats = mayShrink ? await whoStays(view) : undefined;
    if (seats === null) return;
    try {
      sitDown(await joinRematch(id, token, seats), signal);
    } catch (failure) {
      if (watch && failedWith(failure, "table_full")) control.after(watch);
      throw failure;
    }
  });
  const onward = kind === "online" && hasOthers ? "Join the rematch" : "Go to the next game";
  const anew = view.daily ? "Play other tiles" : "Play again";
  const control = button(rematch ? onward : anew, again, {
    class: rematch ? "button primary" : "button",
    "data-key": "rematch",
  });
  return control;
}

/** @param {Connection} connection @param {ResultBody} result */
export function resultPanel(connection, result) {
  const { view } = connection;
  const error = errorLine();
  const byScore = [...view.order].sort((a, b) => result.scores[b].total - result.scores[a].total);
  return h(
    "section",
    { class: "card stack result", "aria-label": "Result" },
    h("h2", {}, outcome(view, result)),
    h("p", {}, ending(view, result), (result.rank && nextRank(view, result)) || null),
    h(
      "ol",
      { class: "ruled standings" },
      resignedLast(view, byScore).map((seat) => arithmetic(view, seat, result.scores[seat])),
    ),
    gains(view),
    h(
      "p",
      { class: "row" },
      !result.withheld &&
        view.order.length > 0 &&
        linkButton("Review the game", links.review(view.id, ownSeat(view)), {
          class: "button primary",
        }),
      !view.in_class && nextGame(connection, error),
      linkButton("Lab notebook", links.notebook(view.id, ownSeat(view))),
      !result.withheld &&
        h("a", { href: urls.record(view.id), download: "game.json" }, "Save the record"),
    ),
    result.withheld &&
      h("p", { class: "quiet" }, "Other tables have the same tiles, so racks stay hidden for now."),
    view.daily && creditFor(view.id) && sharing(view.daily),
    error,
  );
}
