// The form that sets up a class.

import { createClass } from "../api/client.js";
import { rememberClass } from "../classes/known.js";
import { h, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  guarded,
  showAtField,
  submitButton,
} from "../parts/form.js";
import { tableOptions } from "../parts/options.js";

const MOST_TABLES = 16;
/** Fits a lesson of 50 minutes. @type {import("../api/types.js").TableOptions} */
const LESSON = { word_list: "school", tile_set: "salts", minutes: 25, variants: ["junior"] };

/** @type {Parameters<typeof choiceGroup>[2]} */
const EXTRAS = [
  ["same_racks", { title: "Same racks", description: "Every table starts with the same tiles." }],
  [
    "no_preview",
    {
      title: "No live preview",
      description: "Pupils press Play to get a verdict, so you see each mistake.",
    },
  ],
];

/** @param {number} least @param {number} most @param {number} chosen */
const numberMenu = (least, most, chosen) =>
  h(
    "select",
    {},
    Array.from({ length: most - least + 1 }, (_, n) =>
      h("option", { selected: least + n === chosen }, least + n),
    ),
  );

/** @param {import("../main.js").Visit} visit */
export function teachPage({ rules, signal }) {
  setTitle("Set up a class");
  const title = h("input", { value: "Chemistry", required: true, maxlength: 100 });
  const [tables, seats] = [numberMenu(1, MOST_TABLES, 8), numberMenu(2, 4, 4)];
  const room = h("p", { class: "quiet", role: "status" });
  const extras = choiceGroup("For this class", "checkbox", EXTRAS);
  const options = tableOptions(rules, LESSON);
  const errors = { title: errorLine(title), ...options.errors };
  const otherError = errorLine();

  function count() {
    const places = Number(tables.value) * Number(seats.value);
    room.textContent = `Room for ${places} pupils. Tables fill one by one, and you can add more.`;
  }
  count();

  async function create() {
    const { id, token } = await createClass({
      title: title.value,
      tables: Number(tables.value),
      seats: Number(seats.value),
      same_racks: extras.values().includes("same_racks"),
      preview: !extras.values().includes("no_preview"),
      ...options.values(),
    });
    rememberClass({ id, title: title.value, status: "waiting" }, token ?? "");
    if (!signal.aborted) location.replace(links.class(id));
  }

  return h(
    "div",
    { class: "page stack teach" },
    h("h1", {}, "Set up a class"),
    form(
      guarded(otherError, () => showAtField(errors, otherError, create)),
      { class: "card stack" },
      field("Class name", title),
      errors.title,
      h(
        "div",
        { class: "seat", onchange: count },
        field("Tables", tables),
        field("Seats at each", seats),
      ),
      room,
      extras.element,
      options.element,
      submitButton("Create the class"),
      otherError,
    ),
  );
}
