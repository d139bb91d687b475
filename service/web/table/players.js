// How players are named, marked and listed.

import { h } from "../lib/dom.js";

/** @import { GameView, PlayerBody } from "../api/types.js" */

// About as many letters as the narrowest scoreboard always shows of a name.
const ALWAYS_SHOWN = 4;

/** Each with its accents. @param {string} text */
const letters = (text) => text.match(/\P{M}\p{M}*|\p{M}+/gu) ?? [];

/** @param {string[]} name @param {string[]} other */
function sharedStart(name, other) {
  const parting = name.findIndex((letter, n) => letter.toLowerCase() !== other[n]?.toLowerCase());
  return parting < 0 ? name.length : parting;
}

/**
 * A name that is cut short where there is no room. If another begins alike, the part that they
 * share is cut first, so that what tells them apart stays in view.
 * @param {GameView} view
 * @param {number} seat
 */
export function playerName({ players }, seat) {
  const names = players.map(({ name }) => letters(name ?? ""));
  const name = names[seat];
  const shared = Math.max(...names.map((other, n) => (n === seat ? 0 : sharedStart(name, other))));
  // A word that parts from the other's at its second letter reads better whole.
  const cut = name[shared - 2] === " " ? shared - 1 : shared;
  const parts = cut < ALWAYS_SHOWN ? [name] : [name.slice(0, cut), name.slice(cut)];
  return h(
    "bdi",
    { class: "name player-name", title: players[seat].name },
    parts.map((part) => part.length > 0 && h("span", {}, part.join(""))),
  );
}

/** @param {GameView} view */
export const hostTitle = (view) => (view.in_class ? "teacher" : "host");

/** @param {PlayerBody} player */
export const isPerson = ({ open, bot, stand_in: isAway }) => !open && (!bot || isAway);

/** Why a seat's player is not playing, or "". @param {GameView} view @param {number} seat */
export function absence({ players, in_class: isInClass }, seat) {
  if (players[seat].gone) return isInClass ? "left" : "removed";
  if (players[seat].resigned) return "resigned";
  return players[seat].stand_in ? "away" : "";
}

/** @param {GameView} view @param {number[]} seats */
export const resignedLast = ({ players }, seats) =>
  [...seats].sort((a, b) => Number(players[a].resigned) - Number(players[b].resigned));
