// Looks up a formula or a name, under both modes at once.

import { ApiError, failedWith, lookUp, searchNames } from "../api/client.js";
import { announce, button, h, refill, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { WILD } from "../parts/elements.js";
import { findings } from "../parts/findings.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  messageOf,
  submitButton,
  VERBATIM,
} from "../parts/form.js";
import { chooseElement } from "../parts/periodic-table.js";
import { tileButton } from "../parts/tile.js";
import { formulaLinks } from "../parts/verdict.js";

/** @import { Rules, SearchHit, Verdict } from "../api/types.js" */
/** @typedef {{verdicts: Verdict[], notice?: string, others: SearchHit[]}} Found */

const EXAMPLES = ["H2O", "C2O2", "CuSO4·5H2O", "SO4^2-", "NaCl2", "caffeine"];
const VARIANTS = ["organic", "ions"];
const NAME_OR_CAS_NUMBER = /^(?=.{3,200}$)(.*[a-z]{3}|\d+-\d+-\d$)/i;

/** @param {string} text @param {string | null} species @param {string[]} variants */
const inBothModes = (text, species, variants) =>
  Promise.all([
    lookUp({ text, species, variants, mode: "standard" }),
    lookUp({ text, species, variants, mode: "theory" }),
  ]);

/**
 * Text is a formula if it can be read as one, unless it is exactly a substance's name.
 * @param {string} text @param {string | null} species @param {string[]} variants
 * @returns {Promise<Found>}
 */
async function find(text, species, variants) {
  const hits = !species && NAME_OR_CAS_NUMBER.test(text) ? (await searchNames(text)).items : [];
  const [best, ...others] = hits;
  const isExact = best?.name.toLowerCase() === text.toLowerCase();
  if (!isExact) {
    try {
      const verdicts = await inBothModes(text, species, variants);
      return { verdicts, notice: verdicts[0].notice, others: [] };
    } catch (error) {
      if (!best || failedWith(error, "ambiguous_formula", "unreachable")) throw error;
    }
  }
  const notice = isExact ? undefined : `The best match for “${text}” is ${best.name}.`;
  return { verdicts: await inBothModes(best.lookup, best.species, variants), notice, others };
}

/** @param {SearchHit[]} hits @param {string[]} variants */
const similarNames = (hits, variants) =>
  h(
    "section",
    { class: "stack" },
    h("h3", {}, "Similar names"),
    h(
      "p",
      { class: "row" },
      hits.map(({ name, display, lookup, species }) => {
        const href = links.lookup(lookup, { species, variants });
        return h("a", { class: "chip", href }, `${name}, ${display}`);
      }),
    ),
  );

/** @param {string[]} variants */
const examples = (variants) =>
  h(
    "div",
    { class: "empty stack" },
    h("p", {}, "Type a formula, a name or a CAS number, or tap some tiles. For example:"),
    h("p", { class: "row" }, formulaLinks(EXAMPLES, variants)),
  );

/** @param {Rules} rules @param {(symbol: string) => void} add */
function palette(rules, add) {
  /** @param {string} face */
  async function tap(face) {
    const symbol = face === WILD ? await chooseElement("Choose an element") : face;
    if (symbol) add(symbol);
  }
  return h(
    "div",
    { class: "palette", role: "group", "aria-label": "Tiles to tap" },
    rules.tiles.map(({ symbol }) => tileButton(symbol, {}, { onclick: () => tap(symbol) })),
  );
}

/** @param {import("../main.js").Visit} visit */
export async function lookupPage({ parts: [asked], query, rules, signal }) {
  const input = h("input", { ...VERBATIM, type: "search", value: asked, maxlength: 1000 });
  const error = errorLine(input);
  const corrections = h("p", { class: "row" });
  const results = h("div", { class: "stack" });
  const variants = choiceGroup(
    "Judge under",
    "checkbox",
    rules.variants
      .filter(({ name }) => VARIANTS.includes(name))
      .map(({ name, title }) => [name, { title }]),
    query.getAll("variant"),
  );
  let latest = 0;

  /** @param {string | null} species */
  async function show(species) {
    const [text, chosen, ticket] = [input.value.trim(), variants.values(), ++latest];
    setTitle(text || "Look up");
    error.textContent = "";
    refill(corrections);
    if (!text) return refill(results, examples(chosen));
    try {
      const { verdicts, notice, others } = await find(text, species, chosen);
      if (ticket !== latest || signal.aborted) return;
      refill(
        results,
        notice && h("p", { class: "notice" }, notice),
        findings(verdicts, chosen),
        others.length > 0 && similarNames(others, chosen),
      );
      announce(`Standard: ${verdicts[0].reason.message} Theory: ${verdicts[1].status}.`);
    } catch (failure) {
      if (ticket !== latest) return;
      error.textContent = messageOf(failure);
      const suggestions = failure instanceof ApiError ? failure.problem.suggestions : [];
      refill(corrections, formulaLinks(suggestions ?? [], chosen));
      refill(results, examples(chosen));
    }
  }

  // The address follows along without a hashchange, which would rebuild the page under the finger.
  function submit() {
    const link = links.lookup(input.value.trim(), { variants: variants.values() });
    if (link !== location.hash) history.pushState(null, "", link);
    show(null);
  }

  /** @param {string} text */
  function enter(text) {
    input.value = text;
    submit();
  }

  variants.element.addEventListener("change", submit);
  await show(query.get("species"));
  return h(
    "div",
    { class: "page lookup" },
    form(
      submit,
      { class: "stack", role: "search" },
      h("h1", {}, "Ask the referee"),
      h("div", { class: "joined" }, field("Formula or name", input), submitButton("Look up")),
      error,
      corrections,
      palette(rules, (symbol) => enter(input.value + symbol)),
      h(
        "div",
        { class: "row" },
        button("Undo a tile", () => enter(input.value.replace(/([A-Z][a-z]?|.)$/, ""))),
        button("Clear", () => enter("")),
      ),
      variants.element,
    ),
    results,
  );
}
