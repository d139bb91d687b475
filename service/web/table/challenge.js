// A play that is not settled yet: accept or challenge it, or answer the referee's question.

import { button, h } from "../lib/dom.js";
import { chargeName, counted } from "../lib/words.js";
import { errorLine, guarded } from "../parts/form.js";
import { tileRow } from "../parts/tile.js";
import { latestPlay } from "./board.js";

/** @import { Move } from "../api/types.js" */

/** @param {import("./connection.js").Connection} connection */
export function challengePanel(connection) {
  const { view } = connection;
  const { actions, question, players, seat } = view;
  const error = errorLine();
  const send = guarded(error, (/** @type {Move} */ move) => connection.move(move));

  if (question) {
    const attributes = { class: "button option", disabled: !actions.includes("answer") };
    return h(
      "section",
      { class: "card stack prompt", "aria-label": "The referee's question" },
      h("h2", {}, question.text),
      question.choices.map((text, choice) =>
        button(text, () => send({ type: "answer", choice }), attributes),
      ),
      error,
    );
  }
  if (seat === null || !actions.includes("accept")) return null;
  const charges = view.moves.find(({ outcome }) => outcome === "pending")?.charges ?? [];
  const left = players[seat].challenges_left;
  return h(
    "section",
    { class: "card stack prompt", "aria-label": "Accept or challenge" },
    h("h2", {}, "Does this play stand?"),
    h("p", { class: "row" }, "Just laid:", tileRow(latestPlay(view).map(({ symbol }) => symbol))),
    charges.map((stated) => h("p", {}, `Stated: ${chargeName(stated)}.`)),
    h(
      "p",
      { class: "row" },
      button("Accept", () => send({ type: "accept" }), { class: "button primary" }),
      button("Challenge", () => send({ type: "challenge" })),
      left !== null && h("span", { class: "quiet" }, `${counted(left, "challenge")} left`),
    ),
    error,
  );
}
