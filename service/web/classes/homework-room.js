// The teacher's live page of homework: its tools, and how far each pupil has got.

import { button, focusOn, h, linkButton, refill } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { steady } from "../lib/steady.js";
import { counted } from "../lib/words.js";
import { ask, confirmed } from "../parts/dialog.js";
import { errorLine, field, form, guarded, nameInput, submitButton } from "../parts/form.js";
import { removeClass } from "./deletion.js";
import { showLink } from "./toolbar.js";

/** @import { HomeworkBody, ProgressBody } from "../api/types.js" */
/** @import { LiveClass } from "./live-class.js" */

/** @param {HomeworkBody} homework @param {boolean} isClosed */
export function homeworkSummary({ tasks, pupils }, isClosed) {
  const done = pupils.filter(({ finished }) => finished === tasks.length).length;
  const counts = [counted(tasks.length, "puzzle"), counted(pupils.length, "pupil")];
  return [isClosed && "Closed", ...counts, pupils.length && `${done} finished`]
    .filter(Boolean)
    .join(" · ");
}

/** @param {LiveClass} schoolClass @param {HTMLElement} error */
export function homeworkTools(schoolClass, error) {
  const { view, token } = schoolClass;
  const isClosed = () => schoolClass.view.status === "finished";

  async function openOrClose() {
    const consequence = "Pupils can no longer join or answer. You can open it again.";
    if (isClosed()) await schoolClass.act({ type: "resume" });
    else if (await confirmed("Close this homework?", consequence, "Close it")) {
      await schoolClass.act({ type: "end" });
    }
    steady();
  }

  const link = guarded(error, () => showLink(schoolClass));
  const remove = guarded(error, () => removeClass(view, token));
  const closing = button("", guarded(error, openOrClose));
  schoolClass.watch(() => {
    closing.textContent = isClosed() ? "Open again" : "Close homework";
  });
  return h(
    "div",
    { class: "row class-tools", role: "group", "aria-label": "Homework" },
    linkButton("Report", links.report(view.id), { class: "button primary" }),
    closing,
    button("Private link", link),
    button("Delete", remove),
  );
}

/** @param {LiveClass} schoolClass @param {ProgressBody} pupil */
async function attendTo(schoolClass, { number: pupil, name, passcode }) {
  const wish = await ask(name, (/** @type {(wish: "remove" | null) => void} */ answer) => {
    const input = nameInput(name);
    const error = errorLine(input);
    const rename = guarded(error, async () => {
      await schoolClass.act({ type: "rename", pupil, name: input.value });
      answer(null);
    });
    const controls = [field("Name", input), submitButton("Rename")];
    return [
      form(rename, { class: "stack" }, h("div", { class: "joined" }, controls), error),
      h(
        "details",
        {},
        h("summary", {}, "Show their passcode"),
        h("p", {}, h("b", { class: "table-code" }, passcode), " opens their work on any device."),
      ),
      button("Remove", () => answer("remove")),
    ];
  });
  const consequence = "Their name and answers are deleted. This can't be undone.";
  if (wish && (await confirmed(`Remove ${name}?`, consequence, "Remove them"))) {
    await schoolClass.act({ type: "remove", pupil });
  }
}

/** It shows no marks and no answers, so it can be projected. @param {LiveClass} schoolClass @param {HTMLElement} error */
export function homeworkRoom(schoolClass, error) {
  const tasks = schoolClass.view.homework?.tasks ?? [];
  const register = h("div");
  let drawn = "";

  /** The list may be drawn again behind the dialog, without the button that had the focus. @param {ProgressBody} pupil */
  async function open(pupil) {
    await attendTo(schoolClass, pupil);
    const own = register.querySelector(`[data-key="pupil-${pupil.number}"]`);
    focusOn(own instanceof HTMLElement ? own : register);
  }

  /** @param {ProgressBody} pupil */
  const item = (pupil) =>
    h(
      "li",
      {},
      button(
        [
          h("bdi", {}, pupil.name),
          " ",
          h("b", {}, `${pupil.finished} of ${tasks.length}`),
          h("progress", { max: tasks.length, value: pupil.finished, "aria-hidden": "true" }),
        ],
        guarded(error, () => open(pupil)),
        { class: "class-seat", "data-key": `pupil-${pupil.number}` },
      ),
    );

  schoolClass.watch(() => {
    const pupils = schoolClass.view.homework?.pupils ?? [];
    if (JSON.stringify(pupils) === drawn) return;
    drawn = JSON.stringify(pupils);
    refill(
      register,
      pupils.length
        ? h("ul", { class: "homework-pupils" }, pupils.map(item))
        : h("p", { class: "quiet" }, "Pupils appear here as they join."),
    );
  });
  return h(
    "div",
    { class: "stack" },
    h("section", { class: "card stack" }, h("h2", {}, "Pupils"), register),
    h(
      "details",
      { class: "card", open: !schoolClass.view.homework?.pupils.length },
      h("summary", {}, "The puzzles"),
      h(
        "ol",
        { class: "set-tasks" },
        tasks.map((task) => h("li", {}, task)),
      ),
    ),
  );
}
