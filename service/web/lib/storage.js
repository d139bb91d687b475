// What the browser remembers. Where storage is blocked or full, it lasts as long as the page.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "molscrabble:";
/** @type {Area[]} */
const AREAS = ["localStorage", "sessionStorage"];
/** @type {Map<string, unknown>} */
const unsaved = new Map();

/** @param {string} key @param {Area} [area] @returns {any} Null if nothing is stored. */
export function load(key, area = "localStorage") {
  if (unsaved.has(area + key)) return unsaved.get(area + key);
  try {
    return JSON.parse(window[area].getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value Null removes it. @param {Area} [area] */
export function save(key, value, area = "localStorage") {
  try {
    if (value === null) window[area].removeItem(PREFIX + key);
    else window[area].setItem(PREFIX + key, JSON.stringify(value));
    unsaved.delete(area + key);
  } catch {
    unsaved.set(area + key, value);
  }
}

/** @param {Area} area @returns {string[]} */
function keysIn(area) {
  const keys = [...unsaved.keys()].flatMap((key) => key.split(area)[1] ?? []);
  try {
    return [...keys, ...Object.keys(window[area]).flatMap((key) => key.split(PREFIX)[1] ?? [])];
  } catch {
    return keys;
  }
}

/**
 * What is saved about one game or class has the key `kind/id`.
 * @param {...string} kinds
 * @returns {string[]} The ids that have any of these kinds saved.
 */
export function idsSaved(...kinds) {
  const keys = AREAS.flatMap(keysIn).map((key) => key.split("/"));
  return [...new Set(keys.flatMap(([kind, id]) => (kinds.includes(kind) ? id : [])))];
}

/** Removes every kind of thing that is saved about one game. @param {string} id */
export function erase(id) {
  for (const area of AREAS) {
    for (const key of keysIn(area)) if (key.endsWith(`/${id}`)) save(key, null, area);
  }
}
