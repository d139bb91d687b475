// A word list in full, to search or to print.

import { readWordList } from "../api/client.js";
import { button, h, refill, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { counted, READABLE_LISTS, WORD_LISTS } from "../lib/words.js";
import { field, messageOf, VERBATIM } from "../parts/form.js";
import { ionTable } from "../parts/ions.js";

/** @import { ListedBody, Section, TwoTilePlay, WordListBody } from "../api/types.js" */

/** @type {Record<Section, string>} */
export const SECTIONS = {
  elements: "Elements",
  inorganic: "Inorganic compounds",
  salts: "Salts of the ions",
  organic: "Organic compounds",
};
const ON_PAPER = "†";

/** @param {{status: string}} entry */
const dagger = ({ status }) => status === "hypothetical" && ON_PAPER;

/** @param {ListedBody} item @param {string} list */
function listed(item, list) {
  // A ring or a sugar may share its formula, so only its name finds it.
  const text = item.section === "organic" ? item.name : item.formula;
  return h(
    "li",
    {},
    h("a", { class: "formula", href: links.lookup(text, { variants: [list] }) }, item.display),
    dagger(item),
    " ",
    h("span", {}, item.name, item.systematic_name && h("small", {}, ` (${item.systematic_name})`)),
  );
}

/** @param {ListedBody[]} items @param {string} list */
const groups = (items, list) =>
  [...new Set(items.map(({ group }) => group))].map((title) =>
    h(
      "div",
      { class: "family" },
      h("h3", {}, title),
      h(
        "ul",
        {},
        items.filter(({ group }) => group === title).map((item) => listed(item, list)),
      ),
    ),
  );

/** @param {TwoTilePlay[]} plays */
const pairs = (plays) =>
  h(
    "ul",
    { class: "pairs" },
    plays.map((play) =>
      h("li", { class: "formula", title: play.name }, play.tiles.join("·"), dagger(play)),
    ),
  );

/** @param {TwoTilePlay[]} plays */
function twoTilePlays(plays) {
  const charged = plays.filter((play) => play.needs_ion_rules);
  return [
    pairs(plays.filter((play) => !play.needs_ion_rules)),
    charged.length > 0 && h("h3", {}, "Only under Ion Rules"),
    charged.length > 0 && pairs(charged),
  ];
}

/** The parts of a list that are not empty, by title. @param {WordListBody} list */
function chapters({ name, items, ions, two_tile_plays: plays }) {
  /** @type {[title: string, count: number, content: import("../lib/dom.js").Child][]} */
  const parts = [
    ["Ions", ions.length, ionTable(ions)],
    ["Two-tile plays", plays.length, twoTilePlays(plays)],
  ];
  for (const [section, title] of Object.entries(SECTIONS)) {
    const own = items.filter((item) => item.section === section);
    parts.push([title, own.length, groups(own, name)]);
  }
  return parts.filter(([, count]) => count);
}

/** @param {import("../main.js").Visit} visit */
export async function wordListPage({ parts: [name] }) {
  const list = await readWordList(name || READABLE_LISTS[0]);
  const { title, description } = WORD_LISTS[list.name];
  setTitle(title);
  const search = h("input", { ...VERBATIM, type: "search", maxlength: 100, oninput: find });
  const tally = h("p", { role: "status" });
  const contents = h("nav", { class: "row screen-only", "aria-label": "Parts of the list" });
  const body = h("div", { class: "stack" });

  async function find() {
    const text = search.value.trim();
    try {
      const found = text ? await readWordList(list.name, text) : list;
      if (text === search.value.trim()) draw(found, text);
    } catch (error) {
      if (text === search.value.trim()) refill(tally, messageOf(error));
    }
  }

  /** @param {WordListBody} found @param {string} text */
  function draw(found, text) {
    const parts = chapters(found);
    const sections = parts.map(([heading, , content]) =>
      h("section", { class: "card stack" }, h("h2", {}, heading), content),
    );
    const ask = h("a", { href: links.lookup(text, { variants: [list.name] }) }, "Ask the referee");
    const counts = `${counted(found.items.length, "substance")} and ${counted(found.ions.length, "ion")}`;
    refill(tally, text ? [`Matching “${text}”: ${counts}. `, ask] : `${counts}.`);
    refill(
      contents,
      parts.map(([heading], place) =>
        button(heading, () => sections[place].scrollIntoView(), { class: "chip" }),
      ),
    );
    const best = (found.exact ?? []).map((item) => listed(item, list.name));
    refill(body, best.length > 0 && h("ul", { class: "card exact" }, best), sections);
  }

  draw(list, "");
  const others = READABLE_LISTS.filter((other) => other !== list.name);
  return h(
    "div",
    { class: "page stack word-list" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, title),
      h(
        "p",
        { class: "row screen-only" },
        others.map((other) => h("a", { href: links.wordList(other) }, WORD_LISTS[other].title)),
        button("Print", () => print()),
      ),
    ),
    h(
      "p",
      {},
      `${description} In Standard Mode all of these count, and nothing else does. `,
      `${ON_PAPER} marks a salt whose charges balance on paper, but which the referee does not know to have been made. `,
      "A play takes two tiles or more, and an ion alone needs Ion Rules.",
    ),
    h("div", { class: "screen-only", role: "search" }, field("Formula, name or family", search)),
    tally,
    contents,
    body,
  );
}
