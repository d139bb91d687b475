// What a review says of a turn. None of it gives the best play away.

import { counted } from "../lib/words.js";
import { displayed } from "../parts/verdict.js";

/** @import { PlayedFormula, ReviewTurn } from "../api/types.js" */
/** @import { Study } from "./study.js" */

/** A rejected O·H·H is displayed as H₂O, which would seem to reject water. @param {PlayedFormula} formula */
export const asLaid = ({ status, display, tiles }) =>
  displayed(status === "rejected" ? tiles.join("·") : display);

/** What was done, in a few words. @param {ReviewTurn} turn */
export function deed({ played: { type, formulas, exchanged, timed_out: isTimeout, outcome } }) {
  if (type === "exchange") return [`Exchanged ${counted(exchanged.length, "tile")}`];
  if (type === "pass") return [isTimeout ? "Ran out of time" : "Passed"];
  return [asLaid(formulas[0]), outcome === "taken_back" && ", taken back"];
}

/** The rejected formulas of a play. @param {ReviewTurn} turn */
export const faults = ({ played }) => played.formulas.filter(({ status }) => status === "rejected");

/** How the turn compares with the best play. @param {Study} study @param {ReviewTurn} turn */
export function comparison({ isJunior }, turn) {
  const { best, complete, cost, score } = turn;
  if (cost) return `${complete ? "" : "At least "}${counted(cost, "point")} missed`;
  if (faults(turn).length && score) return "Invalid, but accepted";
  if (!complete) return "Not fully searched";
  if (!best && !score) return "No play found";
  if (isJunior) return score === best?.score ? "Matches the hint" : "Beats the hint";
  return score === best?.score ? "Top score" : "None better found";
}
