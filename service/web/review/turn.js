// Steps through a player's turns: what was played, beside the best play.

import { judgePlay } from "../api/client.js";
import { announce, button, focusOn, h, linkButton, refill, setTitle, unseen } from "../lib/dom.js";
import { steady } from "../lib/steady.js";
import { bonusName, counted } from "../lib/words.js";
import { sketch } from "../parts/sketches.js";
import { tileRow } from "../parts/tile.js";
import { displayed, markedName } from "../parts/verdict.js";
import { stillBoard } from "../table/board.js";
import { asLaid, comparison, deed, faults } from "./words.js";

/** @import { BonusBody, Hint, LaidTile, PlayRequest, PlayRuling } from "../api/types.js" */
/** @import { ReviewTurn, Status } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @import { Study } from "./study.js" */

/**
 * @typedef {object} Part One formula of a play.
 * @property {HTMLElement} formula
 * @property {{name: string | null, status: Status, species: string}} verdict
 * @property {number} score
 */

/** What has no name is called by its status. @param {Part["verdict"]} verdict */
const titleOf = (verdict) => markedName(verdict) ?? `(${verdict.status})`;

/** By the placements that they were asked for. @type {WeakMap<LaidTile[], PlayRuling>} */
const rulings = new WeakMap();

/**
 * A play's formulas and bonuses. A review has no structures, so the referee is asked for the sketch.
 * @param {PlayRequest & {placements: LaidTile[]}} play @param {Part[]} parts @param {BonusBody[]} bonuses
 */
function playDetails(play, [main, ...crossings], bonuses) {
  const name = h("span", {}, titleOf(main.verdict));
  const picture = h("div", { class: "picture" });
  /** @param {PlayRuling} ruling */
  function draw(ruling) {
    rulings.set(play.placements, ruling);
    const verdict = ruling.formulas[0]?.verdict;
    // Today's lexicon may read the tiles as another substance than the game's did.
    if (!verdict?.structure || verdict.species !== main.verdict.species) return picture.remove();
    if (!main.verdict.name) name.textContent = titleOf(verdict);
    picture.append(sketch(verdict.structure, `${verdict.display} ${name.textContent}`));
  }
  const extras = [
    ...crossings.map(({ formula, verdict, score }) => [
      formula,
      ` ${titleOf(verdict)}: ${counted(score, "point")}`,
    ]),
    ...bonuses.map(bonusName),
  ];
  const isDrawn = main.verdict.status !== "rejected";
  const element = h(
    "div",
    { class: "play-details" },
    h("p", {}, main.formula, " ", name),
    isDrawn && picture,
    extras.length > 0 && h("ul", { class: "quiet" }, ...extras.map((extra) => h("li", {}, extra))),
  );
  const known = rulings.get(play.placements);
  if (known) draw(known);
  else if (isDrawn) judgePlay(play).then(draw, () => picture.remove());
  return element;
}

/** Why a play earned nothing, or should not have stood. @param {ReviewTurn} turn */
function trouble(turn) {
  const why = faults(turn).map((formula) => ` ${formula.tiles.join("·")}: ${formula.message}`);
  if (turn.played.outcome === "taken_back") return ["It was taken back.", ...why];
  return why.length > 0 && ["It was accepted, but it does not count.", ...why];
}

/** @param {Study} study @param {ReviewTurn} turn @returns {Child} */
function playedDetails(study, turn) {
  const { placements, charges, formulas, bonuses, exchanged } = turn.played;
  if (!formulas.length) return [h("p", {}, deed(turn)), exchanged.length > 0 && tileRow(exchanged)];
  const parts = formulas.map((own) => ({ formula: asLaid(own), verdict: own, score: own.score }));
  return playDetails({ ...study.position(turn), placements, charges }, parts, bonuses);
}

/** @param {Study} study @param {ReviewTurn} turn @param {Hint} best */
function bestDetails(study, turn, { placements, formulas, bonuses }) {
  const parts = formulas.map((own) => ({ ...own, formula: displayed(own.verdict.display) }));
  return playDetails({ ...study.position(turn), placements }, parts, bonuses);
}

/** Only a search that was finished, and went by score alone, finds the best. @param {Study} study @param {ReviewTurn} turn */
function bestTitle({ isJunior }, { complete }) {
  if (!complete) return "Best found";
  return isJunior ? "The hint" : "Best play";
}

/** @param {number} score */
const tally = (score) => h("b", {}, ` ${score}`, unseen(score === 1 ? " point" : " points"));

/** @param {string} side @param {string} title @param {number} score @param {Child} details */
const playCard = (side, title, score, details) =>
  h(
    "section",
    { class: "card play-card", "data-side": side, "aria-label": title },
    h("header", { class: "spread" }, h("h2", {}, title), tally(score)),
    details,
  );

/** @param {Study} study @param {ReviewTurn} first */
export function turnScreen(study, first) {
  const screen = h("div", { class: "stack review-turn" });
  let turn = first;

  /** Stepping is no visit of its own, so that Back leads to the summary. @param {number} by */
  function step(by) {
    const next = study.turns[study.turns.indexOf(turn) + by];
    if (!next) return;
    turn = next;
    history.replaceState(null, "", study.link(turn));
    draw();
    announce(
      `Turn ${study.numberOf(turn)}: ${counted(turn.score, "point")}. ${comparison(study, turn)}.`,
    );
  }

  /** @param {string} sign @param {string} label @param {number} by */
  const arrow = (sign, label, by) =>
    button(sign, () => step(by), {
      "aria-label": label,
      "data-key": label,
      disabled: !study.turns[study.turns.indexOf(turn) + by],
    });

  function reveal() {
    study.reveal(turn);
    draw("best");
    const card = screen.querySelector('.play-card[data-side="best"]');
    if (card instanceof HTMLElement) focusOn(card);
    steady("button");
  }

  const puzzle = () =>
    h(
      "div",
      { class: "stack" },
      linkButton("Try again", study.link(turn, true), { class: "button primary" }),
      button("Show it", reveal),
    );

  /** @param {"played" | "best"} [side] The one whose board a narrow screen shows. */
  function draw(side = "played") {
    const { board, played, best, score, rack } = turn;
    const [title, isRevealed] = [bestTitle(study, turn), study.isRevealed(turn)];
    const isSame = JSON.stringify(best?.placements) === JSON.stringify(played.placements);
    const other = best && (!isSame || turn.cost > 0) ? best : null;
    const heading = `Turn ${study.numberOf(turn)} of ${study.turns.length}`;
    const problem = trouble(turn);
    /** @param {string} own @param {LaidTile[]} placements */
    const boardOf = (own, placements) =>
      h("div", { class: "play-board", "data-side": own }, stillBoard(study.box, board, placements));
    /** @param {"played" | "best"} own @param {string} label @param {number} points */
    const switchTo = (own, label, points) =>
      button([label, tally(points)], () => draw(own), {
        "aria-pressed": String(own === side),
        "data-key": own,
      });

    setTitle(`${heading} · Review`);
    refill(
      screen,
      h(
        "div",
        { class: "stepper" },
        h("a", { class: "review-exit", href: study.link(), "data-key": "summary" }, "Summary"),
        arrow("‹", "Previous turn", -1),
        h("h1", {}, heading),
        arrow("›", "Next turn", 1),
      ),
      h(
        "p",
        { class: "turn-rack" },
        tileRow(rack),
        h("b", { class: turn.cost ? "cost" : "cost none" }, comparison(study, turn)),
      ),
      h(
        "div",
        { class: "plays", "data-shown": side, "data-sides": other ? 2 : 1 },
        boardOf("played", played.placements),
        other && boardOf("best", isRevealed ? other.placements : []),
        other &&
          isRevealed &&
          h(
            "div",
            { class: "sides", role: "group", "aria-label": "On the board" },
            switchTo("played", "Played", score),
            switchTo("best", title, other.score),
          ),
        playCard("played", "Played", score, playedDetails(study, turn)),
        other &&
          playCard(
            "best",
            title,
            other.score,
            isRevealed ? bestDetails(study, turn, other) : puzzle(),
          ),
      ),
      problem && h("p", { class: "notice" }, problem),
      turn.stand_in &&
        h("p", { class: "notice" }, "A bot took this turn while the player was away."),
      !turn.complete &&
        h("p", { class: "notice" }, "The search ran out of time, so there may be a better play."),
      h(
        "label",
        { class: "row shows-all" },
        h("input", {
          type: "checkbox",
          checked: study.showsAll,
          "data-key": "shows-all",
          onchange() {
            study.showsAll = !study.showsAll;
            draw();
          },
        }),
        "Always show the best play",
      ),
    );
  }

  draw();
  return { screen, step };
}
