// What counts in this class, and whether pupils see a verdict before they play.

import { h } from "../lib/dom.js";
import { ask } from "../parts/dialog.js";
import { choiceGroup, errorLine, guarded } from "../parts/form.js";
import { listLink } from "../parts/list-link.js";
import { ownLists } from "../parts/own-lists.js";

/** @param {import("./lesson.js").Lesson} lesson */
export function editRulings(lesson) {
  const lists = ownLists({
    lists: () => lesson.view,
    change: (type, formulas) => lesson.act({ type, formulas }),
  });
  const preview = choiceGroup("Verdicts", "checkbox", [
    [
      "preview",
      { title: "Live preview", description: "Pupils see the verdict while they lay their tiles." },
    ],
  ]);
  const [box] = preview.element.getElementsByTagName("input");
  const error = errorLine(box);
  box.checked = lesson.view.preview;
  box.addEventListener(
    "change",
    guarded(error, async () => {
      try {
        await lesson.act({ type: "preview", preview: box.checked });
      } finally {
        box.checked = lesson.view.preview;
      }
    }),
  );

  const isOver = lesson.view.status === "finished";
  preview.element.hidden = isOver;
  const scope = h(
    "p",
    {},
    isOver ? "" : "For this class alone, from the next play on. ",
    "A formula that you allow is no longer a mistake in the report. ",
    listLink(lesson.view.word_list),
  );
  return ask("What counts", () => [scope, lists.element, preview.element, error], {
    dismiss: "Close",
  });
}
