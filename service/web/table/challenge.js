// A play that is not settled yet: accept or challenge it, or answer the referee's question.

import { button, h } from "../lib/dom.js";
import { chargeName } from "../lib/words.js";
import { tileRow } from "../parts/tile.js";

/** @import { GameView, Move, QuestionBody } from "../api/types.js" */
/** @typedef {(move: Move) => unknown} Send */

/** As an image, in which an SVG can run nothing. @param {string} svg @param {string} alt */
export const questionSketch = (svg, alt) =>
  h("img", { class: "sketch", alt, src: `data:image/svg+xml,${encodeURIComponent(svg)}` });

/** @param {GameView} view @param {QuestionBody} question @param {Send} send */
export function questionPanel({ actions }, { text, choices, sketches }, send) {
  const attributes = { class: "button option", disabled: !actions.includes("answer") };
  return h(
    "section",
    { class: "card stack prompt", "aria-label": "The referee's question" },
    h("h2", {}, text),
    h(
      "div",
      { class: sketches.length ? "answers drawn" : "answers" },
      choices.map((label, choice) =>
        button(
          sketches[choice] ? questionSketch(sketches[choice], label) : label,
          () => send({ type: "answer", choice }),
          attributes,
        ),
      ),
    ),
  );
}

/**
 * It shows the tiles of each formula, and no name or verdict: those would give the answer away.
 * @param {GameView} view @param {Send} send
 */
export function challengePanel({ moves, players, seat }, send) {
  const play = moves.find(({ outcome }) => outcome === "pending");
  const left = players[seat ?? 0].challenges_left;
  return h(
    "section",
    { class: "card stack prompt", "aria-label": "Accept or challenge" },
    h("h2", {}, "Does ", h("bdi", {}, players[play?.seat ?? 0].name), "'s play stand?"),
    h("p", { class: "row formed" }, play?.lines?.map(tileRow)),
    play?.charges?.map((stated) => h("p", {}, `Stated: ${chargeName(stated)}.`)),
    h(
      "p",
      { class: "row" },
      button("Accept", () => send({ type: "accept" }), { class: "button primary" }),
      button("Challenge", () => send({ type: "challenge" })),
      left !== null && h("span", { class: "quiet" }, `${left} left`),
    ),
  );
}
