// The moves so far, in words.

import { h } from "../lib/dom.js";
import { bonusName, chargeName, counted, listed } from "../lib/words.js";
import { statusBadge } from "../parts/verdict.js";

/** @import { PastFormula, PastMove, View } from "../api/types.js" */

const OUTCOMES = { pending: "", stands: " The play stands.", taken_back: " The play comes off." };

/** @param {PastMove} move */
function played({ placements = [], charges = [], formulas = [], outcome, score = 0 }) {
  const stated = charges.length ? ` with ${listed(charges.map(chargeName))}` : "";
  const laid = `laid ${placements.map(({ symbol }) => symbol).join("·")}${stated}`;
  if (outcome === "pending") return `${laid}.`;
  if (outcome === "taken_back") return `${laid}, which was taken back.`;
  return `played ${listed(formulas.map(({ display }) => display))} for ${counted(score, "point")}.`;
}

/** @param {PastMove} move */
function answered({ question, choice = 0 }) {
  const verdict = question?.right === choice ? "right" : "wrong";
  return `answered “${question?.choices[choice]}”, which is ${verdict}.`;
}

/** @type {Partial<Record<PastMove["type"], (move: PastMove) => string>>} */
const DEEDS = {
  play: played,
  answer: answered,
  exchange: ({ count = 0 }) => `exchanged ${counted(count, "tile")}.`,
  pass: ({ timed_out: late }) => (late ? "ran out of time." : "passed."),
  accept: ({ timed_out: late }) => (late ? "ran out of time to challenge." : "accepted."),
  challenge: () => "challenged.",
  resign: () => "resigned.",
  end: () => "ended the game.",
  reseat: () => "was given a new seat link by the host.",
};

/** @param {View} view @param {PastMove} move */
function sentence({ players }, move) {
  const isResponse = move.type === "challenge" || move.type === "answer";
  return h(
    "p",
    {},
    h("b", {}, h("bdi", {}, players[move.seat ?? 0].name)),
    ` ${DEEDS[move.type]?.(move)}`,
    isResponse && move.outcome && OUTCOMES[move.outcome],
    move.question && ` ${move.question.explanation}`,
  );
}

/** @param {PastFormula} formula */
const working = ({ display, name, status, arithmetic, message }) =>
  h(
    "p",
    { class: "quiet" },
    status !== "known" && [statusBadge(status), " "],
    status === "rejected" ? message : `${name ?? display}: ${arithmetic}`,
  );

/** @param {View} view */
const deeds = (view) => view.moves.filter(({ type }) => type in DEEDS);

/** The moves after a version, one paragraph each. @param {View} view @param {number} version */
export const movesSince = (view, version) =>
  deeds(view)
    .filter((move) => move.version > version)
    .map((move) => sentence(view, move));

/**
 * About a round of moves: more with challenges, so that a lesson outlasts a bot's quick reply.
 * @param {View} view
 */
export function recentMoves(view) {
  const count = view.rules.challenge === "none" ? view.order.length : view.order.length + 2;
  return deeds(view)
    .slice(-count)
    .map((move) => sentence(view, move));
}

/** The latest first. @param {View} view */
export function moveHistory(view) {
  const items = deeds(view).map((move) =>
    h(
      "li",
      {},
      sentence(view, move),
      move.formulas?.map(working),
      move.outcome === "stands" &&
        move.bonuses?.map((bonus) => h("p", { class: "quiet" }, bonusName(bonus))),
    ),
  );
  return items.length
    ? h("ol", { class: "ruled", reversed: true }, items.reverse())
    : h("p", { class: "empty" }, "Nobody has moved yet.");
}
