// The topics of puzzles, each a link straight to its first puzzle.

import { readTopics } from "../api/puzzles.js";
import { h, linkButton, refill } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { isFinished, savedPractice, savePractice } from "./practice.js";

/** @import { TopicBody } from "../api/types.js" */

/** @param {TopicBody} body @param {boolean} hasExample */
function topicLink({ topic, title, example }, hasExample) {
  const saved = savedPractice(topic);
  const isOver = saved !== null && isFinished(saved);
  const progress =
    saved && !isOver && saved.done.length && `${saved.done.length} of ${saved.count} done`;
  return linkButton(
    h(
      "span",
      {},
      h("b", {}, title),
      " ",
      hasExample && h("small", {}, example),
      " ",
      progress ? h("small", {}, progress) : null,
    ),
    links.puzzles(topic),
    // A finished set stays for a reload of its summary, but choosing its topic asks for a new one.
    { class: "button option", onclick: () => isOver && savePractice(topic, null) },
  );
}

/** @param {TopicBody[]} topics @param {boolean} hasExamples */
export const topicList = (topics, hasExamples) =>
  h(
    "ul",
    { class: hasExamples ? "topics described" : "topics" },
    topics.map((topic) => h("li", {}, topicLink(topic, hasExamples))),
  );

/** The front page's card of topics. @param {AbortSignal} signal */
export function topicsCard(signal) {
  const list = h("div", { class: "awaited-topics" });
  readTopics().then(
    ({ items }) => signal.aborted || refill(list, topicList(items, false)),
    () => refill(list, linkButton("Choose a topic", "#/puzzles")),
  );
  return h("section", { class: "card stack" }, h("h2", {}, "Puzzles"), list);
}
