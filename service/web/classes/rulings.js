// What counts in this class, and whether pupils see a verdict before they play.

import { h } from "../lib/dom.js";
import { ask } from "../parts/dialog.js";
import { choiceGroup, errorLine, guarded } from "../parts/form.js";
import { listLink } from "../parts/list-link.js";
import { ownLists } from "../parts/own-lists.js";

/** @param {import("./live-class.js").LiveClass} schoolClass */
export function editRulings(schoolClass) {
  const lists = ownLists({
    lists: () => schoolClass.view,
    change: (type, formulas) => schoolClass.act({ type, formulas }),
  });
  const preview = choiceGroup("Verdicts", "checkbox", [
    [
      "preview",
      { title: "Live preview", description: "Pupils see the verdict while they lay their tiles." },
    ],
  ]);
  const [box] = preview.element.getElementsByTagName("input");
  const error = errorLine(box);
  box.checked = schoolClass.view.preview;
  box.addEventListener(
    "change",
    guarded(error, async () => {
      try {
        await schoolClass.act({ type: "preview", preview: box.checked });
      } finally {
        box.checked = schoolClass.view.preview;
      }
    }),
  );

  const isOver = schoolClass.view.status === "finished";
  preview.element.hidden = isOver;
  const scope = h(
    "p",
    {},
    isOver ? "" : "For this class alone, from the next play on. ",
    "A formula that you allow is no longer a mistake in the report. ",
    listLink(schoolClass.view.word_list),
  );
  return ask("What counts", () => [scope, lists.element, preview.element, error], {
    dismiss: "Close",
  });
}
