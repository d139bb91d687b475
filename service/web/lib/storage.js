// What the browser remembers. Where storage is blocked or full, it lasts as long as the page.

/** @typedef {"localStorage" | "sessionStorage"} Area */

const PREFIX = "molscrabble:";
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
