// The addresses of the pages, which main.js reads back.

export const links = {
  /** @param {string} id */
  table: (id) => `#/table/${id}`,
  /** @param {string} id @param {number | null} [seat] Without one, the whole table's. */
  notebook: (id, seat = null) => `#/table/${id}/notebook${seat === null ? "" : `?seat=${seat}`}`,
  /** @param {string} id @param {number | null} [seat] The player whose turns to show first. */
  review: (id, seat = null) => `#/table/${id}/review${seat === null ? "" : `?seat=${seat}`}`,
  /** @param {string} topic */
  puzzles: (topic) => `#/puzzles/${topic}`,
  /** A pupil's own page. @param {string} id */
  homework: (id) => `#/homework/${id}`,
  /** The teacher's live page. @param {string} id */
  class: (id) => `#/class/${id}`,
  /** @param {string} id */
  report: (id) => `#/class/${id}/report`,
  /** @param {string} name */
  wordList: (name) => `#/lists/${name}`,
  /** @param {string} code */
  join: (code) => `#/join/${encodeURIComponent(code)}`,
  /** For a device that is at the table already. @param {string} code */
  anotherSeat: (code) => `#/join/${encodeURIComponent(code)}?another`,
  /**
   * @param {string} text
   * @param {{species?: string, variants?: string[], asTiles?: boolean}} [options]
   */
  lookup(text, { species, variants = [], asTiles } = {}) {
    const query = new URLSearchParams(variants.map((name) => ["variant", name]));
    if (species) query.set("species", species);
    if (asTiles) query.set("as", "tiles");
    return `#/lookup/${encodeURIComponent(text)}${query.toString() && `?${query}`}`;
  },
};

/** A link as another device needs it. @param {string} link */
export const absolute = (link) => new URL(link, location.href).href;

/** Builds the page anew. Unlike a reload, this keeps what could not be stored. */
export const revisit = () => dispatchEvent(new HashChangeEvent("hashchange"));
