// The tables at which this browser has a seat.

import { failedWith, viewGame } from "../api/client.js";
import { links } from "../lib/links.js";
import { erase, idsSaved, load, save } from "../lib/storage.js";
import { KINDS, listed, tableName } from "../lib/words.js";
import { dayName } from "../player/days.js";
import { lonePlayer } from "./turn.js";

/** @import { Admission, GameView } from "../api/types.js" */
/** @typedef {{title: string, seen: number, status: GameView["status"] | "left"}} Listing */
/** @typedef {Pick<GameView, "id" | "seat"> & Listing} KnownTable */
/** @typedef {{token: string, view: GameView}} Place */

/** @returns {string} */
export const ownName = () => load("name") ?? "";

/** What this browser's player is called where nobody is asked. */
export const seatName = () => ownName() || "Player 1";

/** @param {string} name A stand-in such as "Player 1" is not worth offering at the next table. */
export const rememberName = (name) => save("name", /^(Player \d)?$/.test(name) ? null : name);

/**
 * Every token that this device holds at a table: the tab's own, and then the oldest first.
 * @param {string} id
 * @returns {string[]}
 */
const tokensFor = (id) =>
  [...new Set([load(`token/${id}`, "sessionStorage"), ...savedTokens(id)])].filter(Boolean);

/** Earlier releases saved one token, not a list. @param {string} id @returns {string[]} */
const savedTokens = (id) => [load(`token/${id}`) ?? []].flat();

/** @param {string} id @returns {string | null} */
export const tokenFor = (id) => tokensFor(id)[0] ?? null;

/**
 * This tab will use the token. The device keeps any others.
 * @param {string} id
 * @param {string} token
 */
export function holdToken(id, token) {
  save(`token/${id}`, [...new Set([...savedTokens(id), ...tokensFor(id), token])]);
  save(`token/${id}`, token, "sessionStorage");
}

/** @param {string} id @param {string | null} token */
export function dropToken(id, token) {
  if (load(`token/${id}`, "sessionStorage") === token) save(`token/${id}`, null, "sessionStorage");
  const kept = savedTokens(id).filter((other) => other !== token);
  save(`token/${id}`, kept.length ? kept : null);
}

/**
 * What this device's tokens open at a table. Revoked ones are dropped.
 * @param {string} id
 * @returns {Promise<Place[]>}
 */
export async function heldPlaces(id) {
  const places = [];
  for (const token of tokensFor(id)) {
    try {
      places.push({ token, view: await viewGame(id, token) });
    } catch (error) {
      if (!failedWith(error, "wrong_token")) throw error;
      dropToken(id, token);
    }
  }
  return places;
}

/** Who a view's token is at its table, or "" for nobody. @param {GameView} view */
export function roleIn({ players, seat, host }) {
  if (seat === null) return host ? "the host" : "";
  return `${players[seat].name}${host ? ", the host" : ""}`;
}

/**
 * An answer that comes after the visitor has left the page keeps its seat, and moves nobody.
 * @param {Pick<Admission, "id" | "token">} admission
 * @param {AbortSignal} signal
 * @param {"assign" | "replace"} [how] Replace a page that Back should not return to.
 */
export function sitDown({ id, token }, signal, how = "assign") {
  if (token) holdToken(id, token);
  if (!signal.aborted) location[how](links.table(id));
}

/** A spectator's view has no code, so a projector keeps the one typed. @param {Admission} found */
export const rememberInvitation = ({ id, code, invitation }) =>
  save(`invitation/${id}`, { code, invitation }, "sessionStorage");

/** @param {GameView} view @returns {Pick<GameView, "code" | "invitation">} */
export const invitationTo = (view) =>
  view.code ? view : (load(`invitation/${view.id}`, "sessionStorage") ?? view);

/** The latest first. @returns {KnownTable[]} */
export const knownTables = () => load("tables") ?? [];

/** Every game of which this browser keeps anything: those it has yet to open, then the latest. */
export function tableIds() {
  const known = knownTables().map(({ id }) => id);
  const saved = idsSaved("token", "benches", "joining", "invitation");
  return [...saved.filter((id) => !known.includes(id)), ...known];
}

/** At every table, the latest first. */
export const heldTokens = () => tableIds().flatMap(tokensFor);

/** @param {string} id */
const otherTables = (id) => knownTables().filter((table) => table.id !== id);

/** A device that several people share has no seat of its own. @param {GameView} view */
export const ownSeat = (view) => (view.kind === "pass_and_play" ? lonePlayer(view) : view.seat);

/** @param {GameView} view */
export function rememberTable(view) {
  const { id, kind, players, status, code, classroom, daily } = view;
  const names = players.flatMap((player) => player.name ?? []);
  const place = classroom
    ? `${classroom.title}, ${tableName(classroom.table)}`
    : daily && `The deal of ${dayName(daily)}`;
  const title = `${place ?? KINDS[kind].title}: ${listed(names) || code}`;
  save("tables", [
    { id, title, status, seat: ownSeat(view), seen: Date.now() },
    ...otherTables(id),
  ]);
}

/** @param {string} id */
export function forgetTable(id) {
  erase(id);
  const others = otherTables(id);
  save("tables", others.length ? others : null);
}

/**
 * Gives up the seats at a table that this device's pupils were moved from. It stays in the list,
 * for its notebook, if they played there.
 * @param {GameView} view
 */
export function leaveTable({ id, players }) {
  const known = knownTables().find((table) => table.id === id);
  forgetTable(id);
  if (!known) return;
  // A shared device has no one seat, so any seat that was played in and left may be its own.
  const seats = known.seat === null ? players : [players[known.seat]];
  if (seats.some((player) => player?.gone)) {
    save("tables", [{ ...known, status: "left" }, ...knownTables()]);
  }
}
