// The first screen of a review: the dearest turns, the points, every turn, and the formulas.

import { h, linkButton, unseen } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted } from "../lib/words.js";
import { tileRow } from "../parts/tile.js";
import { displayed, markedName } from "../parts/verdict.js";
import { novelty } from "../player/games.js";
import { stillBoard } from "../table/board.js";
import { RECORD } from "./sources.js";
import { reviewLink } from "./study.js";
import { comparison, deed } from "./words.js";

/** @import { ReviewFormula, ReviewSummary, ReviewTurn } from "../api/types.js" */
/** @import { Study } from "./study.js" */

/** The points scored and those missed, as shares of `most`. @param {number} scored @param {number} cost @param {number} most */
function bar(scored, cost, most) {
  const [won, lost] = [h("i", { class: "won" }), h("i", { class: "lost" })];
  won.style.width = `${(100 * scored) / (most || 1)}%`;
  lost.style.width = `${(100 * cost) / (most || 1)}%`;
  return h("span", { class: "points-bar", "aria-hidden": "true" }, won, lost);
}

/** @param {Study} study */
function players({ id, seat: shown, review }) {
  if (review.withheld) {
    const why = "Other tables have the same tiles, so other players' turns stay hidden for now.";
    return h("p", { class: "quiet" }, why);
  }
  const chips = review.players.map(({ seat, name }) =>
    h(
      "a",
      { class: "chip", href: reviewLink(id, seat), "aria-current": seat === shown && "page" },
      h("bdi", {}, name),
    ),
  );
  return chips.length > 1 && h("nav", { class: "row", "aria-label": "Players" }, chips);
}

/** @param {ReviewSummary} summary */
const points = ({ scored, on_offer: offered, complete }) =>
  h(
    "p",
    { class: "review-points" },
    h(
      "span",
      {},
      h("b", {}, counted(scored, "point")),
      ` scored, of ${complete ? "" : "at least "}${offered} on offer`,
    ),
    bar(scored, offered - scored, offered),
  );

/** @param {Study} study @param {ReviewTurn} turn */
function dearTurn(study, turn) {
  const number = study.numberOf(turn);
  return h(
    "li",
    { class: "card stack" },
    h(
      "div",
      { class: "spread" },
      h("h3", {}, `Turn ${number}`),
      h("b", { class: "cost" }, comparison(study, turn)),
    ),
    stillBoard(study.box, turn.board),
    h(
      "p",
      { class: "spread" },
      tileRow(turn.rack),
      h("span", {}, deed(turn), turn.score > 0 && ` for ${turn.score}`),
    ),
    h(
      "p",
      { class: "row" },
      linkButton(["Try again", unseen(`: turn ${number}`)], study.link(turn, true), {
        class: "button primary",
      }),
      linkButton(`See turn ${number}`, study.link(turn)),
    ),
  );
}

/** @param {Study} study @param {ReviewSummary} summary */
function dearTurns(study, { costliest, complete }) {
  if (!costliest.length) {
    const isSure = complete && !study.isJunior;
    const text = isSure ? "No turn could have scored more." : "No better play was found.";
    return h("p", { class: "card" }, text);
  }
  const cards = costliest.map((place) => dearTurn(study, study.review.turns[place]));
  return h(
    "section",
    { class: "stack" },
    h("h2", {}, `The ${cards.length > 1 ? "turns" : "turn"} that cost most`),
    h("ol", { class: "dear-turns" }, cards),
  );
}

/** @param {Study} study */
function everyTurn(study) {
  const most = Math.max(...study.turns.map(({ score, cost }) => score + cost));
  const rows = study.turns.map((turn) =>
    h(
      "li",
      {},
      h(
        "a",
        { href: study.link(turn) },
        h("small", {}, unseen("Turn "), study.numberOf(turn), unseen(": ")),
        h("span", {}, deed(turn), turn.stand_in && h("small", {}, " by a bot")),
        h(
          "span",
          {},
          unseen(", "),
          h("b", {}, turn.score),
          h("small", {}, ` of ${turn.score + turn.cost}${turn.complete ? "" : "+"}`),
        ),
        bar(turn.score, turn.cost, most),
      ),
    ),
  );
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "Every turn"),
    h("ol", { class: "every-turn" }, rows),
    study.turns.some((turn) => turn.stand_in) &&
      h("p", { class: "quiet" }, "The turns that a bot took are left out of the totals."),
  );
}

/** @param {Study} study @param {ReviewSummary} summary */
function formulas(study, { made, missed }) {
  if (!made.length && !missed.length) return null;
  const isNew = novelty(study.id);

  /** @param {ReviewFormula[]} list @param {string} what */
  function heading(list, what) {
    const { length } = list.filter(isNew);
    return h("h3", {}, `${list.length} ${what}`, length > 0 && ` · ${length} new to you`);
  }

  /** The new ones first. Each leads to its turn. @param {ReviewFormula[]} list */
  function chips(list) {
    const sorted = [...list].sort((a, b) => Number(isNew(b)) - Number(isNew(a)));
    const items = sorted.map((formula) => {
      const turn = study.review.turns[formula.turn];
      const onclick = () => list === missed && study.reveal(turn);
      const label = [displayed(formula.display), " ", markedName(formula), " "];
      const mark = isNew(formula) && h("mark", {}, "new");
      return h("li", {}, h("a", { class: "chip", href: study.link(turn), onclick }, label, mark));
    });
    return h("ul", { class: "row" }, items);
  }

  return h(
    "section",
    { class: "card stack review-formulas" },
    h("h2", {}, "Formulas"),
    made.length > 0 && [heading(made, "made"), chips(made)],
    missed.length > 0 && [
      heading(missed, "missed"),
      h(
        "details",
        { open: study.showsAll },
        h("summary", {}, "Show them, and give the answers away"),
        chips(missed),
      ),
    ],
    [...made, ...missed].some(isNew) &&
      h(
        "p",
        { class: "quiet" },
        "New ones were not in ",
        h("a", { href: "#/collection" }, "your collection"),
        ".",
      ),
  );
}

/** @param {Study} study */
export function summaryScreen(study) {
  const { id, name, review, summary, turns } = study;
  const hasOwnTurns = turns.some((turn) => !turn.stand_in);
  return h(
    "div",
    { class: "stack" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, "Review", name && h("small", {}, " ", h("bdi", {}, name))),
      id === RECORD
        ? h("a", { class: "review-exit", href: "#/review" }, "Open another record")
        : h("a", { class: "review-exit", href: links.table(id) }, "Back to the game"),
    ),
    players(study),
    summary && hasOwnTurns
      ? [points(summary), dearTurns(study, summary)]
      : h("p", { class: "empty" }, "This player took no turn."),
    review.notes.map((note) => h("p", { class: "notice" }, note)),
    summary &&
      turns.length > 0 &&
      h("div", { class: "review-lists" }, everyTurn(study), formulas(study, summary)),
  );
}
