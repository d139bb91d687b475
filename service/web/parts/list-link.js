import { h } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { READABLE_LISTS, WORD_LISTS } from "../lib/words.js";

/**
 * Opens a word list in a tab of its own, so that a form or a turn is not lost.
 * @param {import("../api/types.js").WordList} name
 */
export const listLink = (name) =>
  READABLE_LISTS.includes(name) &&
  h(
    "a",
    { href: links.wordList(name), target: "_blank" },
    `Read the ${WORD_LISTS[name].title.toLowerCase()}`,
  );
