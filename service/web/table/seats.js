// The tables at which this browser has a seat.

import { links } from "../lib/links.js";
import { load, save } from "../lib/storage.js";
import { KINDS, listed } from "../lib/words.js";

/** @import { Admission, View } from "../api/types.js" */
/** @typedef {{id: string, title: string, status: View["status"], seen: number}} KnownTable */

/** @returns {string} */
export const ownName = () => load("name") ?? "";

/** @param {string} name A stand-in such as "Player 1" is not worth offering at the next table. */
export const rememberName = (name) => save("name", /^Player \d$/.test(name) ? null : name);

/**
 * A tab's own token comes first, so that two tabs can hold two seats at one table.
 * @param {string} id
 * @returns {string | null}
 */
export const tokenFor = (id) => load(`token/${id}`, "sessionStorage") ?? load(`token/${id}`);

/** @param {string} id @param {string | null} token */
export function rememberToken(id, token) {
  save(`token/${id}`, token, "sessionStorage");
  save(`token/${id}`, token);
}

/**
 * Drops a revoked token, but not a newer one from another tab.
 * @param {string} id
 * @param {string} token
 */
export function dropToken(id, token) {
  const saved = load(`token/${id}`);
  rememberToken(id, saved === token ? null : saved);
}

/** @param {Admission} admission */
export function sitDown({ id, token }) {
  rememberToken(id, token);
  location.assign(links.table(id));
}

/** The latest first. @returns {KnownTable[]} */
export const knownTables = () => load("tables") ?? [];

/** @param {string} id */
const otherTables = (id) => knownTables().filter((table) => table.id !== id);

/** @param {View} view */
export function rememberTable({ id, kind, players, status, code }) {
  const names = players.flatMap((player) => player.name ?? []);
  const title = `${KINDS[kind].title}: ${listed(names) || code}`;
  save("tables", [{ id, title, status, seen: Date.now() }, ...otherTables(id)]);
}

/** @param {string} id */
export function forgetTable(id) {
  rememberToken(id, null);
  save(`benches/${id}`, null);
  save("tables", otherTables(id));
}
