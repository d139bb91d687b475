// The form that sets homework.

import { setHomework } from "../api/homework.js";
import { makeOwnPuzzles, readTopics } from "../api/puzzles.js";
import { rememberClass } from "../classes/known.js";
import { button, h, refill, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { steady } from "../lib/steady.js";
import { counted } from "../lib/words.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  guarded,
  showAtField,
  submitButton,
  VERBATIM,
} from "../parts/form.js";
import { displayed } from "../parts/verdict.js";

/** @import { OwnPuzzle } from "../api/types.js" */

const MOST_PUZZLES = 50;

/** @type {Parameters<typeof choiceGroup>[2]} */
const SOURCES = [
  ["topics", { title: "Topics", description: "The referee chooses the substances." }],
  ["own", { title: "My own substances", description: "Paste their names or formulas." }],
];

/** What a pasted list comes to, with whatever needs mending first. @param {OwnPuzzle[]} items */
function preview(items) {
  const [usable, left] = [items.filter((each) => each.puzzle), items.filter((each) => each.why)];
  const omitted = left.length ? `, and ${left.length} left out` : "";
  return [
    h("p", {}, h("b", {}, `${counted(usable.length, "puzzle")}${omitted}`)),
    h(
      "ul",
      { class: "pasted" },
      left.map(({ text, why }) => h("li", { class: "notice" }, h("b", {}, text), `: ${why}`)),
      usable.map(({ puzzle, answer }) => h("li", {}, puzzle?.task, " ", displayed(answer ?? ""))),
    ),
  ];
}

/** The teacher's own substances, which are shown as puzzles before they are set. */
function ownSubstances() {
  const input = h("textarea", { ...VERBATIM, rows: 5, maxlength: 10_000 });
  const [error, shown] = [errorLine(input), h("div", { class: "stack", "aria-live": "polite" })];
  /** @type {{text: string, items: OwnPuzzle[]} | null} */
  let checked = null;

  async function check() {
    const text = input.value;
    checked = { text, items: (await makeOwnPuzzles(text)).items };
    refill(shown, preview(checked.items));
    return checked.items;
  }

  /** Null until the teacher has seen what would be left out. */
  async function ids() {
    const seen = checked?.text === input.value ? checked.items : null;
    const items = seen ?? (await check());
    const found = items.flatMap(({ puzzle }) => puzzle?.id ?? []);
    if (!found.length) error.textContent = "Give at least one substance that can be made.";
    else if (found.length > MOST_PUZZLES) {
      error.textContent = `Homework has at most ${MOST_PUZZLES} puzzles. Shorten the list.`;
    } else if (!seen && found.length < items.length) {
      error.textContent = "Some can't be used. Mend them, or press again to leave them out.";
    } else return found;
    error.scrollIntoView({ block: "nearest" });
    steady();
    return null;
  }

  const element = h(
    "div",
    { class: "stack own-lists" },
    field("Names or formulas, one to a line", input),
    h("p", {}, button("Check the list", guarded(error, check))),
    shown,
    error,
  );
  return { element, error, ids };
}

/** @param {import("../main.js").Visit} visit */
export async function setHomeworkPage({ signal }) {
  const { items } = await readTopics();
  setTitle("Set homework");
  const title = h("input", { value: "Chemistry homework", required: true, maxlength: 100 });
  const source = choiceGroup("Make the puzzles from", "radio", SOURCES);
  const topics = choiceGroup(
    "Topics",
    "checkbox",
    items.map((each) => [each.topic, { title: each.title, description: each.example }]),
  );
  const count = h("input", {
    type: "number",
    value: 10,
    min: 1,
    max: MOST_PUZZLES,
    required: true,
  });
  const own = ownSubstances();
  const errors = {
    title: errorLine(title),
    topics: errorLine(topics.element),
    count: errorLine(count),
    text: own.error,
  };
  const otherError = errorLine();
  const byTopic = h(
    "div",
    { class: "stack" },
    topics.element,
    errors.topics,
    h("div", { class: "seat" }, field("Number of puzzles", count)),
    errors.count,
  );

  function showSource() {
    own.element.hidden = source.values()[0] !== "own";
    byTopic.hidden = count.disabled = !own.element.hidden;
  }
  source.element.addEventListener("change", showSource);
  showSource();

  async function chosen() {
    if (byTopic.hidden) {
      const puzzles = await own.ids();
      return puzzles && { puzzles };
    }
    const ticked = items.map(({ topic }) => topic).filter((t) => topics.values().includes(t));
    if (ticked.length) return { topics: ticked, count: Number(count.value) };
    errors.topics.textContent = "Tick at least one topic.";
    errors.topics.scrollIntoView({ block: "nearest" });
    return null;
  }

  async function create() {
    const puzzles = !signal.aborted && (await chosen());
    if (!puzzles) return;
    const { id, token } = await setHomework({ title: title.value, ...puzzles });
    rememberClass({ id, title: title.value, status: "playing", homework: true }, token ?? "");
    if (!signal.aborted) location.replace(links.class(id));
  }

  return h(
    "div",
    { class: "page stack teach" },
    h("h1", {}, "Set homework"),
    h("p", {}, "You get a code and a link. Pupils need no accounts, and can take several days."),
    form(
      guarded(otherError, () => showAtField(errors, otherError, create)),
      { class: "card stack" },
      field("Homework's name", title),
      errors.title,
      source.element,
      byTopic,
      own.element,
      submitButton("Set the homework"),
      otherError,
    ),
  );
}
