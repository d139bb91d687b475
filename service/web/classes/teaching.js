// The front page's cards for teachers, and for a pupil's homework.

import { button, h, linkButton, refill } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { confirmed } from "../parts/dialog.js";
import { forgetClass, knownClasses } from "./known.js";
import { homeworkCard } from "./own-homework.js";

const STAGES = { waiting: "Not started", playing: "In play", paused: "Paused", finished: "Ended" };
const HOMEWORK_STAGES = { ...STAGES, playing: "Open homework", finished: "Closed homework" };

/** @param {AbortSignal} signal */
function teachersCard(signal) {
  const list = h("ul", { class: "ruled", "aria-label": "Your classes" });

  /** @param {string} id */
  async function forget(id) {
    const consequence =
      "It stays on the server, but only its private link will open it here again.";
    if (!(await confirmed("Forget this class?", consequence, "Forget it"))) return;
    forgetClass(id);
    draw();
  }

  function draw() {
    const items = knownClasses().map(({ id, title, status, homework, seen }) =>
      h(
        "li",
        {},
        h("a", { href: links.class(id) }, h("b", {}, title)),
        h(
          "p",
          { class: "row quiet" },
          `${(homework ? HOMEWORK_STAGES : STAGES)[status]}, ${new Date(seen).toLocaleDateString()}`,
          h("a", { href: links.report(id) }, "Report"),
          button("Forget", () => forget(id), { class: "link" }),
        ),
      ),
    );
    refill(list, items);
    list.hidden = !items.length;
  }

  draw();
  addEventListener("forgotten", draw, { signal });
  return h(
    "section",
    { class: "card stack" },
    h("h2", {}, "For teachers"),
    h(
      "p",
      { class: "row" },
      linkButton("Set up a class", "#/teach"),
      linkButton("Set homework", "#/teach/homework"),
      linkButton("Mark a list", "#/mark"),
      linkButton("Word lists", links.wordList("school")),
    ),
    list,
  );
}

/** @param {AbortSignal} signal */
export const teaching = (signal) => [homeworkCard(signal), teachersCard(signal)];
