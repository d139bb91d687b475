// The rules that a game and a class both choose: the API's `TableOptions`.

import { h } from "../lib/dom.js";
import { CHALLENGES, counted, duration, MODES, READABLE_LISTS, WORD_LISTS } from "../lib/words.js";
import { choiceGroup, errorLine, field } from "./form.js";
import { listLink } from "./list-link.js";
import { draftLists, ownLists } from "./own-lists.js";

/** @import { Challenge, Mode, Rules, TableOptions, Variant, WordList } from "../api/types.js" */

/** @typedef {[label: string, options: TableOptions]} Offer */

/** @type {Offer[]} */
const LIMITS = [
  ["Full game", {}],
  ...[3, 5, 8, 10, 15, 20].map(
    (rounds) => /** @type {Offer} */ ([counted(rounds, "round"), { rounds }]),
  ),
  ...[5, 10, 15, 20, 25, 30, 35, 40, 45, 60].map(
    (minutes) => /** @type {Offer} */ ([counted(minutes, "minute"), { minutes }]),
  ),
];

/** @type {Offer[]} */
const CLOCKS = [
  ["None", {}],
  ...[20, 30, 45, 60, 90, 120, 180, 300].map(
    (seconds) => /** @type {Offer} */ ([`${duration(seconds)} a turn`, { turn_seconds: seconds }]),
  ),
];

/** @param {string} label @param {Offer[]} offers @param {TableOptions} preset */
function menu(label, offers, preset) {
  const select = h(
    "select",
    {},
    offers.map(([text]) => new Option(text)),
  );
  const isPreset = (/** @type {Offer} */ [, options]) =>
    Object.entries(options).some(([name, value]) => Reflect.get(preset, name) === value);
  select.selectedIndex = Math.max(0, offers.findIndex(isPreset));
  return { element: field(label, select), select, value: () => offers[select.selectedIndex][1] };
}

/**
 * @param {Rules} rules
 * @param {TableOptions} [preset] What is chosen at first, where that is not the default.
 */
export function tableOptions(rules, preset = {}) {
  /** @param {string} legend @param {Parameters<typeof choiceGroup>[2]} choices @param {string} [first] */
  const radios = (legend, choices, first) =>
    choiceGroup(legend, "radio", choices, first ? [first] : undefined);
  const modes = radios("Mode", Object.entries(MODES), preset.mode);
  const lists = radios("Formulas that count", Object.entries(WORD_LISTS), preset.word_list);
  lists.element.append(h("p", { class: "row quiet" }, READABLE_LISTS.map(listLink)));
  const draft = draftLists();
  const own = ownLists(draft);
  const tiles = radios(
    "Tiles",
    rules.tile_sets.map((set) => [set.name, set]),
    preset.tile_set,
  );
  const variants = choiceGroup(
    "Variants",
    "checkbox",
    rules.variants.map((variant) => [variant.name, variant]),
    preset.variants,
  );
  const challenges = radios("Challenges", Object.entries(CHALLENGES), preset.challenge);
  const [limit, clock] = [menu("Length", LIMITS, preset), menu("Turn clock", CLOCKS, preset)];
  const seed = h("input", { type: "number", min: 0, max: 1e15, inputmode: "numeric" });
  /** By the field of the request that a problem names. @type {Record<string, HTMLElement>} */
  const errors = {
    variants: errorLine(variants.element),
    tile_set: errorLine(tiles.element),
    allowed: own.error,
    banned: own.error,
  };

  function suitChoices() {
    lists.element.hidden = modes.values()[0] !== "standard";
    clock.select.options[0].text = variants.values().includes("speed_lab") ? "Speed Lab's" : "None";
  }
  const element = h(
    "div",
    { class: "stack", onchange: suitChoices },
    modes.element,
    lists.element,
    h("div", { class: "seat" }, limit.element, clock.element),
    h("details", {}, h("summary", {}, "Allow or ban formulas"), own.element),
    h(
      "details",
      {},
      h("summary", {}, "Variants and options"),
      h(
        "div",
        { class: "stack" },
        tiles.element,
        errors.tile_set,
        variants.element,
        errors.variants,
        challenges.element,
        field("Deal number (optional: tables with the same number start alike)", seed),
      ),
    ),
  );
  suitChoices();

  return {
    element,
    errors,
    /** A lone player has nobody to challenge. @param {boolean} isAlone */
    setAlone(isAlone) {
      challenges.element.hidden = isAlone;
    },
    /** To spread into the request. @returns {TableOptions} */
    values: () => ({
      mode: /** @type {Mode} */ (modes.values()[0]),
      word_list: lists.element.hidden ? "all" : /** @type {WordList} */ (lists.values()[0]),
      tile_set: /** @type {TableOptions["tile_set"]} */ (tiles.values()[0]),
      variants: /** @type {Variant[]} */ (variants.values()),
      challenge: challenges.element.hidden
        ? "none"
        : /** @type {Challenge} */ (challenges.values()[0]),
      seed: seed.value ? seed.valueAsNumber : null,
      ...draft.lists(),
      ...limit.value(),
      ...clock.value(),
    }),
  };
}
