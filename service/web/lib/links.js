// The addresses of the pages, which main.js reads back.

export const links = {
  /** @param {string} id */
  table: (id) => `#/table/${id}`,
  /** @param {string} id */
  notebook: (id) => `#/table/${id}/notebook`,
  /** @param {string} id @param {string} token */
  seat: (id, token) => `#/seat/${id}/${token}`,
  /** @param {string} code */
  join: (code) => `#/join/${encodeURIComponent(code)}`,
  /** @param {string} text @param {{species?: string, variants?: string[]}} [options] */
  lookup(text, { species, variants = [] } = {}) {
    const query = new URLSearchParams(variants.map((name) => ["variant", name]));
    if (species) query.set("species", species);
    return `#/lookup/${encodeURIComponent(text)}${query.toString() && `?${query}`}`;
  },
};

/** A link as another device needs it. @param {string} link */
export const absolute = (link) => new URL(link, location.href).href;
