// Credits this browser's player with what they do at a table.
//
// A play counts only if it was sent from here. So those of bots, stand-ins and opponents never do,
// and to open an old table again brings nothing back that was forgotten.

import { collect, collected } from "../collection.js";
import { idsSaved, load, save } from "../lib/storage.js";
import { seatName } from "../table/seats.js";
import { readingOrder } from "../table/squares.js";
import { lonePlayer } from "../table/turn.js";
import { offerGame, offerPlay } from "./bests.js";
import { recordDay } from "./days.js";

/** @import { GameView, Move, MoveBody, ResultBody } from "../api/types.js" */

/**
 * @typedef {object} Credit What is kept of one game.
 * @property {{version: number, tiles: string, isHinted: boolean}[]} [sent] Plays not yet settled.
 * @property {string[]} [fresh] The species that it added to the collection.
 * @property {string} [daily] The date whose deal it is.
 * @property {boolean} [isOver] Its result has been counted.
 * @property {boolean} [isBest] That result beat an earlier one.
 */

/** @param {string} id @returns {Credit | null} */
export const creditFor = (id) => load(`credit/${id}`);

/** @param {string} id @param {Credit} change */
const amend = (id, change) => save(`credit/${id}`, { ...creditFor(id), ...change });

/** @param {string} id @param {string} date */
export const noteDeal = (id, date) => amend(id, { daily: date });

/** The id of the table at which a date's deal was begun. @param {string} date */
export const dealTable = (date) => idsSaved("credit").find((id) => creditFor(id)?.daily === date);

/** @param {Move["placements"]} placements */
const tilesOf = (placements) =>
  [...(placements ?? [])]
    .sort(readingOrder)
    .map(({ row, col, symbol }) => `${row} ${col} ${symbol}`)
    .join();

/**
 * Where several people share the device, the browser's own player is the one with its name.
 * @param {GameView} view @param {boolean} isShared
 */
const isOwnTurn = (view, isShared) =>
  !isShared ||
  lonePlayer(view) !== null ||
  (view.turn !== null && view.players[view.turn].name === seatName());

/** Call it just before a move is sent. @param {GameView} view @param {Move} move @param {boolean} isShared */
export function noteMove(view, move, isShared) {
  if (!isOwnTurn(view, isShared)) return;
  const sent = creditFor(view.id)?.sent ?? [];
  // An earlier try at this turn stays, since it may have arrived though its answer did not.
  const play = { version: view.version + 1, tiles: tilesOf(move.placements) };
  if (move.type === "play") sent.push({ ...play, isHinted: view.hint_step > 0 });
  amend(view.id, { sent, daily: view.daily ?? undefined });
}

/** @param {GameView} view @param {MoveBody} move @param {boolean} isHinted */
function creditPlay({ id, rules }, { formulas = [], score = 0 }, isHinted) {
  // Where plays land unchecked, a wrong one may stand.
  const valid = formulas.filter(({ status }) => status !== "rejected");
  amend(id, { fresh: [...(creditFor(id)?.fresh ?? []), ...collect(valid)] });
  if (isHinted || valid.length < formulas.length) return;
  offerPlay({ score, mode: rules.mode, display: formulas[0].display });
}

/** @param {GameView} view @param {ResultBody} result @returns {boolean} Whether it is a new best. */
function creditSolitaire({ daily, moves, rules, seed_chosen: isChosen }, { rank, scores }) {
  const [{ total: score }] = scores;
  if (daily) {
    const taken = moves.filter(({ type }) => type === "play" || type === "exchange");
    recordDay(daily, { deal: { score, rank, turns: taken.map((move) => move.score ?? null) } });
  }
  const isLikeOthers = !isChosen && !rules.allowed.length && !rules.banned.length;
  return isLikeOthers && offerGame(score, rules);
}

/** Call it with each view that arrives. @param {GameView} view */
export function credit(view) {
  const { id, moves, result } = view;
  const kept = creditFor(id);
  if (!kept || kept.isOver) return;
  const sent = kept.sent ?? [];
  const unsettled = sent.filter(({ version, tiles, isHinted }) => {
    const move = moves.find((each) => each.version === version);
    if (move?.outcome === "stands" && tilesOf(move.placements) === tiles) {
      creditPlay(view, move, isHinted);
    }
    return version > view.version || move?.outcome === "pending";
  });
  if (unsettled.length < sent.length) amend(id, { sent: unsettled });
  if (!result) return;
  amend(id, { isOver: true, isBest: view.kind === "solitaire" && creditSolitaire(view, result) });
}

/**
 * Gives a test for what the collection lacks, or lacked until this game.
 * @param {string} id
 * @returns {(formula: {species: string}) => boolean}
 */
export function novelty(id) {
  const held = new Set(collected().map(({ species }) => species));
  const fresh = creditFor(id)?.fresh ?? [];
  return ({ species }) => !held.has(species) || fresh.includes(species);
}

export function forgetCredits() {
  for (const id of idsSaved("credit")) save(`credit/${id}`, null);
}
