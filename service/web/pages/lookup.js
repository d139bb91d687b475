// Looks up a formula, a name or a row of tiles, under both modes at once.

import { ApiError, judgeRow, lookUp } from "../api/client.js";
import { announce, button, focusOn, h, refill, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { READABLE_LISTS, WORD_LISTS } from "../lib/words.js";
import { WILD } from "../parts/elements.js";
import { findings, fitSketch } from "../parts/findings.js";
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
import { displayed, lookupLinks, rulesOf } from "../parts/verdict.js";

/** @import { Mode, Rules, Lookup, Variant, Verdict } from "../api/types.js" */
/** @typedef {{text: string, species: string, asTiles: boolean}} Question */
/** @typedef {{verdicts: Verdict[], found?: Lookup}} Answer Standard first, or no verdict. */

const EXAMPLES = [
  "H2O",
  "C2O2",
  "CuSO4·5H2O",
  "SO4^2-",
  "NaCl2",
  "caffeine",
  "butan-2-ol",
  "CH3CH=CH2",
  "c1ccccc1",
  "InChI=1S/CH4/h1H4",
];
/** @type {Variant[]} */
const VARIANTS = ["organic", "ions"];
/** @type {Mode[]} */
const MODES = ["standard", "theory"];
const BETWEEN_TILES = "·";
/** As in pages.css: from this width the answer is beside the form, and nothing is folded away. */
const ROOMY = "(min-width: 52rem)";
/** So many other meanings fit above the sketch. More of them follow the card. */
const FEW_MEANINGS = 2;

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

/** @param {Lookup} found @param {Variant[]} variants */
function choices({ choices: hits, suggestions, taken_as: takenAs, verdict }, variants) {
  if (!hits.length && !suggestions.length) return null;
  const question = takenAs === "mixture" ? "Look up one substance" : "Did you mean one of these?";
  const title = verdict ? "It can also mean" : question;
  const named = hits.map(({ name, display, lookup, species }) => {
    const href = links.lookup(lookup, { species, variants });
    return h("a", { class: "chip", href }, `${name}, `, displayed(display));
  });
  const chips = [...lookupLinks(suggestions, variants), ...named];
  return h(
    "section",
    { class: "row meanings", "aria-label": title },
    h(verdict ? "h3" : "h2", {}, title),
    chips,
  );
}

/** All that is said before the verdicts, or in place of them. @param {Answer} answer */
function preamble({ verdicts: [verdict], found }) {
  const names = [verdict?.name, verdict?.systematic_name].map((name) => name?.toLowerCase());
  const renamed =
    verdict && found?.taken_as === "name" && !names.includes(found.asked.toLowerCase());
  const remarks = [renamed && `You asked for “${found.asked}”.`, found?.note, verdict?.notice];
  return [...new Set(remarks)].filter(Boolean).join(" ");
}

/** @param {Answer} answer @param {Variant[]} variants */
function answerParts(answer, variants) {
  const [{ verdicts, found }, remarks] = [answer, preamble(answer)];
  const meanings = found && choices(found, variants);
  if (!verdicts.length) return [remarks && h("p", { class: "notice" }, remarks), meanings];
  const many = found && found.choices.length + found.suggestions.length > FEW_MEANINGS;
  const last = many && verdicts.some(({ valid }) => valid);
  const setting = { remarks, meanings: !last && meanings, roomy: matchMedia(ROOMY).matches };
  return [findings(verdicts, variants, setting), last && meanings];
}

/** @param {Variant[]} variants */
const examples = (variants) =>
  h(
    "div",
    { class: "empty stack" },
    h("p", {}, "Type a formula, a name, a CAS number, a SMILES or an InChI. For example:"),
    h("p", { class: "row" }, lookupLinks(EXAMPLES, variants)),
  );

/**
 * Panels that a narrow screen folds away, to leave its room to the answer. One is open at a time.
 * @param {Record<string, HTMLElement>} panels By the name on the button that opens each.
 */
function drawers(panels) {
  const all = Object.entries(panels).map(([name, panel]) => {
    const toggle = () => open(panel.classList.contains("folded") ? name : null);
    return { name, panel, handle: button(name, toggle, { class: "handle" }) };
  });
  /** @param {string | null} chosen */
  function open(chosen) {
    for (const { name, panel, handle } of all) {
      panel.classList.toggle("folded", name !== chosen);
      handle.setAttribute("aria-expanded", String(name === chosen));
    }
  }
  return { handles: all.map(({ handle }) => handle), open };
}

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
export async function lookupPage({ parts: [asked = ""], query, rules, signal }) {
  const input = h("input", {
    ...VERBATIM,
    type: "search",
    value: asked,
    maxlength: 1000,
    placeholder: "or SMILES, InChI, CAS",
  });
  const error = errorLine(input);
  const results = h("div", { class: "stack results" });
  const variants = choiceGroup(
    "Judge under",
    "checkbox",
    [
      ...READABLE_LISTS.map((name) => ({ name, title: WORD_LISTS[name].title })),
      ...rules.variants.filter(({ name }) => VARIANTS.includes(name)),
    ].map(({ name, title }) => [name, { title }]),
    query.getAll("variant"),
  );
  /** @type {Question} */
  let question = {
    text: asked.trim(),
    species: query.get("species") ?? "",
    asTiles: query.get("as") === "tiles",
  };
  let latest = 0;

  const tiles = h(
    "div",
    { class: "stack" },
    palette(rules, (symbol) => lay([...laid(), symbol])),
    h(
      "div",
      { class: "row" },
      button("Undo a tile", () => laid().length && lay(laid().slice(0, -1))),
      button("Clear", () => lay([])),
    ),
  );
  const { handles, open } = drawers({ Tiles: tiles, Rules: variants.element });
  for (const handle of handles) handle.addEventListener("click", () => fitSketch(results));
  const answers = h("div", { class: "stack answer" }, error, results);

  /** @param {import("../lib/dom.js").Child[]} children */
  function settle(...children) {
    results.removeAttribute("aria-busy");
    refill(results, ...children);
    // By the next frame, even the first answer is on the page and can be measured.
    requestAnimationFrame(() => fitSketch(results));
  }

  async function show() {
    const [chosen, ticket] = [/** @type {Variant[]} */ (variants.values()), ++latest];
    setTitle(question.text || "Look up");
    // A shorter answer must not let a scrolled page slide back under the finger.
    const room = scrollY && innerHeight - answers.getBoundingClientRect().top;
    answers.style.setProperty("min-height", `${Math.max(room, 0)}px`);
    handles[1].textContent = chosen.length ? `Rules (${chosen.length})` : "Rules";
    error.textContent = "";
    if (!question.text) return settle(examples(chosen));
    results.setAttribute("aria-busy", "true");
    refill(results, h("p", { class: "quiet" }, "Asking the referee…"));
    try {
      const answer = await ask(question, chosen);
      if (ticket !== latest || signal.aborted) return;
      settle(...answerParts(answer, chosen));
      const [standard, theory] = answer.verdicts;
      const ruled = standard && `Standard: ${standard.reason.message} Theory: ${theory.status}.`;
      announce(`${preamble(answer)} ${ruled ?? ""}`.trim());
    } catch (failure) {
      if (ticket !== latest) return;
      error.textContent = messageOf(failure);
      const suggestions = failure instanceof ApiError ? failure.problem.suggestions : [];
      settle(h("p", { class: "row" }, lookupLinks(suggestions ?? [], chosen)), examples(chosen));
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

  /** Clears the screen for the answer, of a phone's keyboard too. */
  function enter() {
    if (input.value.trim()) {
      open(null);
      scrollTo(0, 0);
      if (matchMedia("(pointer: coarse)").matches) focusOn(answers);
    }
    submit();
  }

  /** Typed text is no row of tiles, so a tap after typing starts a new one. */
  const laid = () => (input.value === question.text ? tilesOf(question) : []);

  /** @param {string[]} row */
  function lay(row) {
    input.value = row.join(BETWEEN_TILES);
    put({ text: input.value, species: "", asTiles: row.length > 0 });
  }

  variants.element.addEventListener("change", ({ target }) => {
    // One word list rules at a time.
    const boxes = [...variants.element.getElementsByTagName("input")];
    const lists = boxes.filter(({ value }) => value in WORD_LISTS);
    if (lists.some((box) => box === target))
      for (const box of lists) box.checked &&= box === target;
    submit();
  });
  open(question.text ? null : "Tiles");
  await show();
  return h(
    "div",
    { class: "page lookup" },
    form(
      enter,
      { class: "stack", role: "search" },
      h("h1", {}, "Ask the referee"),
      h("div", { class: "joined" }, field("Formula or name", input), submitButton("Look up")),
      h("div", { class: "handles" }, handles),
      tiles,
      variants.element,
    ),
    answers,
    h(
      "p",
      { class: "row" },
      h("a", { href: links.wordList("school") }, "Read the word lists"),
      h("a", { href: "#/mark" }, "Mark a list of pupils' answers"),
    ),
  );
}
