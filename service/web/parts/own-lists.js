// A teacher's own formulas to allow or ban: pasted, queried, and kept for the next class.

import { readOwnList } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { counted } from "../lib/words.js";
import { errorLine, field, guarded, VERBATIM } from "./form.js";
import { typeset } from "./verdict.js";

/** @import { PastedBody } from "../api/types.js" */

/**
 * @typedef {{allowed: string[], banned: string[]}} Lists
 * @typedef {"allow" | "ban"} Verb
 * @typedef {object} Holder Whatever has the lists: a form, or a class under way.
 * @property {() => Lists} lists
 * @property {(type: Verb | "unlist", formulas: string[]) => Promise<unknown>} change
 */

const SAVED = "own-lists";
const LAST_USED = "Last used";
const VERBS = { allow: "Allow", ban: "Ban" };

/** @returns {(Lists & {name: string})[]} */
const savedLists = () => load(SAVED) ?? [];

/** @param {string} name @param {Lists} lists Empty ones remove the name. */
function keep(name, { allowed, banned }) {
  const own = allowed.length + banned.length ? [{ name, allowed, banned }] : [];
  save(SAVED, [...own, ...savedLists().filter((each) => each.name !== name)]);
}

/** Lists that no server has yet. @returns {Holder} */
export function draftLists() {
  /** @type {Lists} */
  let lists = { allowed: [], banned: [] };
  return {
    lists: () => lists,
    async change(type, formulas) {
      /** @param {string[]} list @param {Verb} verb */
      const next = (list, verb) => [
        ...list.filter((formula) => !formulas.includes(formula)),
        ...(type === verb ? new Set(formulas) : []),
      ];
      lists = { allowed: next(lists.allowed, "allow"), banned: next(lists.banned, "ban") };
    },
  };
}

/** @param {Holder} holder */
export function ownLists(holder) {
  const input = h("textarea", { ...VERBATIM, rows: 3, oninput: markUnsettled });
  const error = errorLine(input);
  const doubts = h("ul", { class: "stack", "aria-label": "Queries", "aria-live": "polite" });
  const chosen = h("div", { class: "stack", "aria-live": "polite" });
  const shelf = h("ul", { class: "ruled", "aria-label": "Saved lists" });
  const name = h("input", { maxlength: 40, autocomplete: "off", onkeydown: saveOnEnter });
  const saving = h("div", { class: "joined" }, field("Save as", name), button("Save", saveAs));
  /** @type {{verb: Verb, item: PastedBody}[]} */
  let queries = [];

  /** @param {() => Promise<unknown>} work */
  const editing = (work) => guarded(error, () => work().finally(draw));

  /** @type {Holder["change"]} */
  async function change(type, formulas) {
    if (!formulas.length) return;
    await holder.change(type, formulas);
    const lists = holder.lists();
    if (lists.allowed.length + lists.banned.length) keep(LAST_USED, lists);
  }

  /** @param {Verb} verb */
  async function take(verb) {
    const text = input.value;
    if (!text.trim()) return input.focus();
    const { items } = await readOwnList(text);
    await change(
      verb,
      items.flatMap(({ query, formula }) => (query || !formula ? [] : [formula])),
    );
    const asked = items.filter(({ query }) => query);
    queries = queries.filter(({ item }) => !asked.some((again) => again.text === item.text));
    queries.push(...asked.map((item) => ({ verb, item })));
    if (input.value === text) input.value = "";
  }

  /** @param {(typeof queries)[number]} query */
  function doubt(query) {
    const { verb, item } = query;
    /** @param {string[]} formulas */
    const settle = (formulas) =>
      editing(async () => {
        await change(verb, formulas);
        queries = queries.filter((other) => other !== query);
      });
    return h(
      "li",
      { class: "notice stack" },
      h("p", {}, h("b", { class: "formula" }, item.text), ` is not listed yet. ${item.query}`),
      h(
        "p",
        { class: "row" },
        item.suggestions.map((meant) =>
          button([`${VERBS[verb]}\u00a0`, typeset(meant)], settle([meant])),
        ),
        item.formula && button(`${VERBS[verb]} it as written`, settle([item.formula])),
        button("Leave it out", settle([])),
      ),
    );
  }

  /** @param {string} label @param {string[]} formulas */
  function line(label, formulas) {
    /** @param {string[]} gone */
    const unlist = (gone) => editing(() => change("unlist", gone));
    const chips = formulas.map((formula) =>
      button([typeset(formula), " ×"], unlist([formula]), {
        class: "chip",
        "aria-label": `Take ${formula} off the list`,
      }),
    );
    const clear = chips.length > 1 && button("Take all off", unlist(formulas), { class: "link" });
    return h("p", { class: "row" }, h("b", {}, label), chips.length ? chips : "none", clear);
  }

  /** @param {Lists & {name: string}} saved */
  function shelved({ name: title, allowed, banned }) {
    async function use() {
      await change("allow", allowed);
      await change("ban", banned);
    }
    async function forget() {
      keep(title, { allowed: [], banned: [] });
    }
    return h(
      "li",
      { class: "row" },
      button(`Add “${title}”`, editing(use)),
      h("small", {}, `${counted(allowed.length, "formula")} allowed, ${banned.length} banned`),
      button("Forget", editing(forget), { class: "link", "aria-label": `Forget ${title}` }),
    );
  }

  function saveAs() {
    if (!name.value.trim()) return name.focus();
    keep(name.value.trim(), holder.lists());
    name.value = "";
    draw();
  }

  /** Enter must not submit the form around it. @param {KeyboardEvent} event */
  function saveOnEnter(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    saveAs();
  }

  /** A form around it can't be sent while any pasted formula would be lost. */
  function markUnsettled() {
    const waiting = input.value.trim() && "Press Allow or Ban for these formulas, or clear them.";
    input.setCustomValidity(waiting || (queries.length ? "Answer each query below first." : ""));
  }

  function draw() {
    const { allowed, banned } = holder.lists();
    refill(doubts, queries.map(doubt));
    refill(chosen, line("Allowed:", allowed), line("Banned:", banned));
    refill(shelf, savedLists().map(shelved));
    doubts.hidden = !queries.length;
    shelf.hidden = !shelf.hasChildNodes();
    saving.hidden = allowed.length + banned.length === 0;
    markUnsettled();
  }

  input.addEventListener("invalid", () => input.closest("details")?.setAttribute("open", ""));
  draw();
  const [allow, ban] = [editing(() => take("allow")), editing(() => take("ban"))];
  const element = h(
    "div",
    { class: "stack own-lists" },
    field("Formulas, typed or pasted", input),
    h(
      "div",
      { class: "row" },
      button(VERBS.allow, allow),
      button(VERBS.ban, ban),
      h("small", {}, "A ban covers the atoms in any order, and outweighs all else."),
    ),
    error,
    doubts,
    chosen,
    saving,
    shelf,
  );
  return { element, error };
}
