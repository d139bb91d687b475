// What the printed box and its score keeper both ask: which tiles, and which formulas count.

import { WORD_LISTS } from "../lib/words.js";
import { choiceGroup } from "../parts/form.js";

/** @import { Rules, Ruleset, WordList } from "../api/types.js" */

const ORGANIC = "organic";

/**
 * Organic Chemistry is a variant to the API, but on a table it is one more set of tiles.
 * @param {Rules} rules
 * @param {URLSearchParams} query Its `tiles` and `list` are chosen at first.
 */
export function boxChoices(rules, query) {
  const sets = [...rules.tile_sets, ...rules.variants.filter(({ name }) => name === ORGANIC)];
  const [set, list] = [query.get("tiles"), query.get("list") ?? ""];
  const tiles = choiceGroup(
    "Tiles",
    "radio",
    sets.map((each) => [
      each.name,
      each.name === ORGANIC
        ? { title: "Organic tiles", description: "Only organic formulas count." }
        : each,
    ]),
    [sets.find(({ name }) => name === set)?.name ?? sets[0].name],
  );
  const lists = choiceGroup("Formulas that count", "radio", Object.entries(WORD_LISTS), [
    Object.keys(WORD_LISTS).includes(list) ? list : "school",
  ]);
  const chosen = () => ({
    tiles: tiles.values()[0],
    list: /** @type {WordList} */ (lists.values()[0]),
  });
  return {
    tiles: tiles.element,
    lists: lists.element,
    /** For an address's query. */
    chosen,
    title: () => tiles.element.querySelector(":checked + span b")?.textContent ?? "Tiles",
    /** @returns {Ruleset} */
    ruleset() {
      const { tiles: name, list: word_list } = chosen();
      const tile_set = rules.tile_sets.find((each) => each.name === name)?.name;
      return {
        mode: "standard",
        variants: tile_set ? [] : [ORGANIC],
        tile_set: tile_set ?? "standard",
        word_list,
      };
    },
  };
}
