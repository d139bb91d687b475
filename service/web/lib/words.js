// What people call the things that the API names by codes.

/** @import { BonusBody, Challenge, ChargeBody, GameKind, Mode, Square, WordList } from "../api/types.js" */

/** @typedef {{title: string, description: string}} Choice */

/** @type {Record<GameKind, Choice>} */
export const KINDS = {
  solitaire: { title: "Solitaire", description: "Work through the bag alone and earn a rank." },
  pass_and_play: { title: "Pass and play", description: "Friends or bots, on this one device." },
  online: { title: "Online table", description: "Each on their own device, by link or code." },
};

/** @type {Record<Mode, Choice>} */
export const MODES = {
  standard: { title: "Standard", description: "Real substances, as chemists write them." },
  theory: { title: "Theory", description: "Anything that could bond on paper, in any order." },
};

/** @type {Record<WordList, Choice>} */
export const WORD_LISTS = {
  all: { title: "Every substance", description: "All that the referee knows." },
  school: { title: "School list", description: "What a teacher marks right at ages 14 to 16." },
  senior: { title: "Senior list", description: "What a teacher marks right at ages 16 to 18." },
};

/** Those that can be read in full. @type {WordList[]} */
export const READABLE_LISTS = ["school", "senior"];

/** @type {Record<Challenge, Choice>} */
export const CHALLENGES = {
  none: { title: "No challenges", description: "The referee stops a wrong play, at no cost." },
  single: {
    title: "Single challenge",
    description: "Plays land unchecked. A wrong one that is challenged loses its turn.",
  },
  double: {
    title: "Double challenge",
    description: "The same, but challenging a good play costs a turn too.",
  },
  teach: {
    title: "Teach & Challenge",
    description: "A challenged player keeps the play by answering a question on it.",
  },
};

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {number} count @param {string} noun */
export const counted = (count, noun) => `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;

/** @param {number} seconds */
export const duration = (seconds) =>
  seconds % 60 ? counted(seconds, "second") : counted(seconds / 60, "minute");

/** A number with a true minus sign. @param {number} number */
export const figure = (number) => String(number).replace("-", "−");

/** @param {string[]} items */
export const listed = (items) => new Intl.ListFormat("en-GB").format(items);

/**
 * People count from 1. A grid reference such as H8 would look like a formula.
 * @param {Square} at
 */
export const squareName = (at) => `row ${at.row + 1}, column ${at.col + 1}`;

/** @param {ChargeBody} stated */
export function chargeName(stated) {
  const size = `${stated.charge > 0 ? "+" : ""}${figure(stated.charge)}`;
  return `a charge of ${size} ${stated.direction} through ${squareName(stated)}`;
}

/** @param {BonusBody} bonus */
export const bonusName = (bonus) =>
  `${bonus.name.split("_").map(capitalised).join(" ")} bonus +${bonus.points}`;

/** People count from 1. @param {number} number */
export const tableName = (number) => `Table ${number + 1}`;
