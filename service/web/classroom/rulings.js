// What counts in this class, and whether pupils see a verdict before they play.

import { button, h, refill } from "../lib/dom.js";
import { ask } from "../parts/dialog.js";
import { choiceGroup, errorLine, field, form, guarded, VERBATIM } from "../parts/form.js";
import { typeset } from "../parts/verdict.js";

/** @import { ActionRequest } from "../api/types.js" */

/** @param {import("./lesson.js").Lesson} lesson */
export function editRulings(lesson) {
  const input = h("input", { ...VERBATIM, required: true, maxlength: 60 });
  const [lists, error] = [h("div", { class: "stack", "aria-live": "polite" }), errorLine(input)];
  const preview = choiceGroup("Verdicts", "checkbox", [
    [
      "preview",
      { title: "Live preview", description: "Pupils see the verdict while they lay their tiles." },
    ],
  ]);
  const [box] = preview.element.getElementsByTagName("input");

  const act = guarded(error, async (/** @type {ActionRequest} */ action) => {
    try {
      await lesson.act(action);
      if (action.type === "allow" || action.type === "ban") input.value = "";
    } finally {
      draw();
    }
  });
  const list = (/** @type {"allow" | "ban"} */ type) => () =>
    input.reportValidity() && act({ type, formula: input.value });
  box.addEventListener("change", () => act({ type: "preview", preview: box.checked }));

  /** @param {string} label @param {string[]} formulas */
  function line(label, formulas) {
    const chips = formulas.map((formula) =>
      button([typeset(formula), " ×"], () => act({ type: "unlist", formula }), {
        class: "chip",
        "aria-label": `Take ${formula} off the list`,
      }),
    );
    return h("p", { class: "row" }, h("b", {}, label), chips.length ? chips : "none");
  }

  function draw() {
    const { view } = lesson;
    box.checked = view.preview;
    refill(lists, line("Allowed:", view.allowed), line("Banned:", view.banned));
  }

  draw();
  // Enter must not choose between allowing and banning.
  const entry = form(
    () => {},
    { class: "joined" },
    field("Formula", input),
    button("Allow", list("allow")),
    button("Ban", list("ban")),
  );
  const scope = "For this class alone, from the next play on. A ban covers the atoms in any order.";
  return ask("What counts", () => [h("p", {}, scope), entry, error, lists, preview.element], {
    dismiss: "Close",
  });
}
