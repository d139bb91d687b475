// Looks up a formula, a name or a row of tiles, under both modes at once.

import { ApiError, judgeRow, lookUp } from "../api/client.js";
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
import { displayed, formulaLinks, rulesOf, SCHOOL } from "../parts/verdict.js";

/** @import { Mode, RulesBody, TextBody, Variant, VerdictBody } from "../api/types.js" */
/** @typedef {{text: string, species: string, asTiles: boolean}} Question */
/** @typedef {{verdicts: VerdictBody[], found?: TextBody}} Answer Standard first, or no verdict. */

const EXAMPLES = ["H2O", "C2O2", "CuSO4·5H2O", "SO4^2-", "NaCl2", "caffeine"];
/** @type {Variant[]} */
const VARIANTS = ["organic", "ions"];
/** @type {Mode[]} */
const MODES = ["standard", "theory"];
const BETWEEN_TILES = "·";

/** @param {Question} question */
const tilesOf = ({ text, asTiles }) => (asTiles && text ? text.split(BETWEEN_TILES) : []);

/** @param {Question} question @param {string[]} ticked @returns {Promise<Answer>} */
async function ask(question, ticked) {
  const rules = rulesOf(ticked);
  if (question.asTiles) {
    const tiles = tilesOf(question);
    return {
      verdicts: await Promise.all(MODES.map((mode) => judgeRow({ tiles, mode, ...rules }))),
    };
  }
  const { text, species } = question;
  const both = await Promise.all(MODES.map((mode) => lookUp(text, species, { mode, ...rules })));
  return { verdicts: both.flatMap(({ verdict }) => verdict ?? []), found: both[0] };
}

/** @param {TextBody} found @param {Variant[]} variants */
function choices({ choices: hits, suggestions, taken_as: takenAs, verdict }, variants) {
  if (!hits.length && !suggestions.length) return null;
  const question = takenAs === "mixture" ? "Look up one substance" : "Did you mean one of these?";
  const title = verdict ? "It can also mean" : question;
  const named = hits.map(({ name, display, lookup, species }) => {
    const href = links.lookup(lookup, { species, variants });
    return h("a", { class: "chip", href }, `${name}, `, displayed(display));
  });
  return h(
    "section",
    { class: "stack meanings", "aria-label": title },
    h(verdict ? "h3" : "h2", {}, title),
    h("p", { class: "row" }, formulaLinks(suggestions, variants), named),
  );
}

/** All that is said before the verdicts, or in place of them. @param {Answer} answer */
function preamble({ verdicts: [verdict], found }) {
  const asked = verdict && found?.taken_as === "name" && `You asked for “${found.asked}”.`;
  return [asked, found?.note, verdict?.notice].filter(Boolean).join(" ");
}

/** @param {Variant[]} variants */
const examples = (variants) =>
  h(
    "div",
    { class: "empty stack" },
    h("p", {}, "Type a formula, a name or a CAS number, or tap some tiles. For example:"),
    h("p", { class: "row" }, formulaLinks(EXAMPLES, variants)),
  );

/** @param {RulesBody} rules @param {(symbol: string) => void} add */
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
export async function lookupPage({ parts: [asked = ""], query, rules, signal }) {
  const input = h("input", { ...VERBATIM, type: "search", value: asked, maxlength: 1000 });
  const error = errorLine(input);
  const corrections = h("p", { class: "row" });
  const results = h("div", { class: "stack results" });
  const variants = choiceGroup(
    "Judge under",
    "checkbox",
    [SCHOOL, ...rules.variants.filter(({ name }) => VARIANTS.includes(name))].map(
      ({ name, title }) => [name, { title }],
    ),
    query.getAll("variant"),
  );
  /** @type {Question} */
  let question = {
    text: asked.trim(),
    species: query.get("species") ?? "",
    asTiles: query.get("as") === "tiles",
  };
  let latest = 0;

  /** @param {import("../lib/dom.js").Child[]} children */
  function settle(...children) {
    results.removeAttribute("aria-busy");
    results.style.removeProperty("min-height");
    refill(results, ...children);
  }

  async function show() {
    const [chosen, ticket] = [/** @type {Variant[]} */ (variants.values()), ++latest];
    setTitle(question.text || "Look up");
    error.textContent = "";
    refill(corrections);
    if (!question.text) return settle(examples(chosen));
    // The old verdict goes at once. Its room is kept, or the page would jump under the finger.
    results.style.setProperty("min-height", `${results.offsetHeight}px`);
    results.setAttribute("aria-busy", "true");
    refill(results, h("p", { class: "quiet" }, "Asking the referee…"));
    try {
      const answer = await ask(question, chosen);
      if (ticket !== latest || signal.aborted) return;
      const [{ verdicts, found }, words] = [answer, preamble(answer)];
      const [standard, theory] = verdicts;
      settle(
        words && h("p", { class: "notice" }, words),
        standard && findings(verdicts, chosen),
        found && choices(found, chosen),
      );
      const ruled = standard && `Standard: ${standard.reason.message} Theory: ${theory.status}.`;
      announce(`${words} ${ruled ?? ""}`.trim());
    } catch (failure) {
      if (ticket !== latest) return;
      error.textContent = messageOf(failure);
      const suggestions = failure instanceof ApiError ? failure.problem.suggestions : [];
      refill(corrections, formulaLinks(suggestions ?? [], chosen));
      settle(examples(chosen));
    }
  }

  // The address follows along without a hashchange, which would rebuild the page under the finger.
  /** @param {Question} next */
  function put(next) {
    question = next;
    const link = links.lookup(next.text, { ...next, variants: variants.values() });
    if (link !== location.hash) history.pushState(null, "", link);
    show();
  }

  /** The chosen isomer, or the tiles, hold until the text is changed. */
  function submit() {
    const text = input.value.trim();
    put(text === question.text ? question : { text, species: "", asTiles: false });
  }

  /** Typed text is no row of tiles, so a tap after typing starts a new one. */
  const laid = () => (input.value === question.text ? tilesOf(question) : []);

  /** @param {string[]} tiles */
  function lay(tiles) {
    input.value = tiles.join(BETWEEN_TILES);
    put({ text: input.value, species: "", asTiles: tiles.length > 0 });
  }

  variants.element.addEventListener("change", submit);
  await show();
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
      palette(rules, (symbol) => lay([...laid(), symbol])),
      h(
        "div",
        { class: "row" },
        button("Undo a tile", () => laid().length && lay(laid().slice(0, -1))),
        button("Clear", () => lay([])),
      ),
      variants.element,
      h("p", {}, h("a", { href: "#/mark" }, "Mark a list of pupils' answers")),
    ),
    results,
  );
}
