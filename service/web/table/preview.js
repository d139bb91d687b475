// The referee's opinion of a play while it is being laid, and under Ion Rules its charges.

import { failedWith, judgePlay, onContact } from "../api/client.js";
import { h, refill } from "../lib/dom.js";
import { bonusName, counted } from "../lib/words.js";
import { field, messageOf } from "../parts/form.js";
import { displayed, markedName, statusBadge } from "../parts/verdict.js";
import { sameSquare, squareOf } from "./squares.js";

/** @import { ChargeBody, FormulaBody, LaidTile, PlayRequest, PlayRuling } from "../api/types.js" */
/** @import { Bench } from "./bench.js" */
/** @import { Board } from "./board.js" */

const CHARGES = [0, 1, 2, 3, 4, -1, -2, -3, -4];
const HOW = "Drag or tap your tiles onto the board, or pick a square and type.";

/** @param {number} charge */
const chargeName = (charge) => (charge ? Math.abs(charge) + (charge < 0 ? "−" : "+") : "Neutral");

/** A formula's tiles in the order laid. @param {FormulaBody} formula @param {LaidTile[]} tiles */
const spelling = ({ cells }, tiles) =>
  cells.map((cell) => tiles.find((tile) => sameSquare(tile, squareOf(cell)))?.symbol).join("·");

/** @param {FormulaBody} formula @param {LaidTile[]} tiles @param {Bench} bench */
function chargeField(formula, tiles, bench) {
  const [first, second] = formula.cells.map(squareOf);
  const direction = first.row === second.row ? "across" : "down";
  const isOwn = (/** @type {ChargeBody} */ stated) =>
    sameSquare(stated, first) && stated.direction === direction;
  const select = h(
    "select",
    {
      "data-key": `charge-${first.row}-${first.col}-${direction}`,
      onchange: () => {
        const charges = bench.charges.filter((stated) => !isOwn(stated));
        if (select.value) charges.push({ ...first, direction, charge: Number(select.value) });
        bench.stateCharges(charges);
      },
    },
    new Option("Let the referee read it", ""),
    CHARGES.map((charge) => new Option(chargeName(charge), String(charge))),
  );
  select.value = String(bench.charges.find(isOwn)?.charge ?? "");
  return field(`Charge of ${spelling(formula, tiles)}`, select);
}

/** @param {FormulaBody} formula @param {LaidTile[]} tiles */
function opinion(formula, tiles) {
  const { verdict, arithmetic } = formula;
  // A rejected O·H·H is displayed as H₂O, which would seem to reject water.
  const title = displayed(verdict.valid ? verdict.display : spelling(formula, tiles));
  return h(
    "li",
    {},
    h(
      "p",
      { class: "spread" },
      h("span", {}, title, " ", verdict.valid && markedName(verdict)),
      statusBadge(verdict.status),
    ),
    h("p", { class: "quiet" }, verdict.valid ? arithmetic : verdict.reason.message),
  );
}

/** @param {PlayRuling} play @param {LaidTile[]} tiles */
function ruling({ valid, score, formulas, bonuses, reason }, tiles) {
  if (score === null) return h("p", {}, reason.message);
  // What is wrong comes first, since a phone may have room for little else.
  const ranked = [...formulas].sort((a, b) => Number(a.verdict.valid) - Number(b.verdict.valid));
  return [
    h(
      "ul",
      { class: "ruled" },
      ranked.map((formula) => opinion(formula, tiles)),
    ),
    valid &&
      h(
        "p",
        { class: "spread total" },
        h("span", { class: "quiet" }, bonuses.map(bonusName).join(", ")),
        h("b", {}, counted(score, "point")),
      ),
  ];
}

/**
 * Gives the card, which follows the bench, and `update` for when anything else may have changed.
 * @param {Board} board
 * @param {object} referee
 * @param {() => Omit<PlayRequest, "placements">} referee.position The board and the rules.
 * @param {() => string | null} [referee.withheld] What to say in place of a verdict, if anything.
 * @param {(play: PlayRuling) => void} [referee.onVerdict] Hears of each verdict that is shown.
 */
export function preview(board, { position, withheld = () => null, onVerdict }) {
  const { bench } = board.hand;
  const hasIons = position().variants?.includes("ions");
  const verdicts = h("div", { role: "status", "aria-label": "Verdict" });
  const charges = h("div", { class: "charges" });
  const element = h("div", { class: "card preview" }, verdicts, charges);
  let asked = "";

  /** @param {string | null} text */
  function say(text) {
    refill(verdicts, h("p", { class: "quiet" }, text));
    refill(charges);
  }

  /** @param {PlayRuling} play */
  function show(play) {
    const tiles = bench.onBoard;
    if (withheld() === null) {
      refill(verdicts, ruling(play, tiles));
      onVerdict?.(play);
      // A half-laid play is not yet a mistake, so only rejected formulas are marked.
      board.mark(play.score === null ? [] : play.reason.cells, play.valid ? play.score : null);
    } else {
      refill(verdicts, h("p", { class: "quiet" }, withheld()));
    }
    refill(charges, hasIons && play.formulas.map((formula) => chargeField(formula, tiles, bench)));
  }

  async function update() {
    const { placements } = bench;
    const request = { ...position(), placements, charges: bench.charges };
    const question = JSON.stringify([request, withheld()]);
    if (question === asked) return;
    asked = question;
    board.mark([]);
    element.classList.toggle("idle", !placements.length);
    element.classList.remove("outdated");
    if (!placements.length) return say(HOW);
    // With verdicts withheld, the referee is asked only to find the formulas that take a charge.
    if (withheld() !== null && !hasIons) return say(withheld());
    element.classList.add("outdated");
    try {
      const play = await judgePlay(request);
      if (question !== asked) return;
      show(play);
    } catch (error) {
      if (question !== asked) return;
      asked = "";
      if (failedWith(error, "stray_charge")) return bench.stateCharges([]);
      say(messageOf(error));
      if (failedWith(error, "unreachable")) onContact(update);
    }
    element.classList.remove("outdated");
  }

  bench.watch(update);
  return { element, update };
}
