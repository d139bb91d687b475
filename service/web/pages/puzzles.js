// Practice: the topics, and a set of puzzles on one of them.

import { attemptPuzzle, makePuzzles, readTopics } from "../api/puzzles.js";
import { announce, button, focusOn, h, linkButton, refill, setTitle, unseen } from "../lib/dom.js";
import { revisit } from "../lib/links.js";
import { steady } from "../lib/steady.js";
import { confirmed } from "../parts/dialog.js";
import { displayed } from "../parts/verdict.js";
import {
  freshPractice,
  isFinished,
  outcomeOf,
  savedPractice,
  savePractice,
} from "../puzzles/practice.js";
import { solver } from "../puzzles/solver.js";
import { topicList } from "../puzzles/topics.js";

/** @import { TopicBody } from "../api/types.js" */
/** @import { Visit } from "../main.js" */
/** @import { Outcome, Practice } from "../puzzles/practice.js" */

/** @type {Record<Outcome, string>} */
const OUTCOMES = { first: "First time", helped: "After help", unsolved: "Not solved" };

/** @param {TopicBody[]} topics @param {string} unknown The topic that was asked for, if any. */
function topicsPage(topics, unknown) {
  setTitle("Puzzles");
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, "Puzzles"),
    unknown && h("p", { class: "notice" }, `There is no topic called “${unknown}”.`),
    h("p", {}, "Pick a topic. Each set starts easy and grows harder."),
    topicList(topics, true),
  );
}

/** A mark for each puzzle of the set. @param {Practice} practice */
function progress({ done, count, last }) {
  const outcomes = done.map(({ outcome }) => outcome);
  if (last?.result.solution) outcomes.push(outcomeOf(last.result));
  const marks = Array.from({ length: count }, (_, place) =>
    h("i", { "data-outcome": outcomes[place], class: place === done.length && "current" }),
  );
  const place = `${done.length + 1} of ${count}`;
  return [h("span", { class: "dots" }, marks), h("span", {}, unseen("Puzzle "), place)];
}

/** @param {Practice} practice @param {() => void} startAgain */
function summary({ done, count }, startAgain) {
  const solved = done.filter(({ outcome }) => outcome !== "unsolved").length;
  const groups = Object.entries(OUTCOMES).map(([kind, title]) => {
    const own = done.filter(({ outcome }) => outcome === kind);
    const items = own.map(({ formula, name }) => h("li", {}, displayed(formula), " ", name));
    return h(
      "li",
      {},
      h("h3", {}, h("i", { "data-outcome": kind }), `${title}: ${own.length}`),
      own.length > 0 && h("ul", {}, items),
    );
  });
  return h(
    "section",
    { class: "card stack summary" },
    h("h2", {}, `You solved ${solved} of ${count}`),
    h(
      "p",
      { class: "row" },
      button("Another set", startAgain, { class: "button primary" }),
      linkButton("Another topic", "#/puzzles"),
    ),
    h("ul", { class: "ruled" }, groups),
  );
}

/** @param {TopicBody} body @param {Visit} visit */
async function setPage({ topic, title, most }, { rules, signal }) {
  const practice = savedPractice(topic) ?? freshPractice(most);
  const { items } = await makePuzzles(topic, practice.seed, practice.count);
  const [standing, stage] = [h("p", { class: "progress" }), h("div")];

  function keep() {
    savePractice(topic, practice);
    refill(standing, !isFinished(practice) && progress(practice));
  }

  function startAgain() {
    savePractice(topic, freshPractice(most));
    revisit();
  }

  async function giveUp() {
    const consequence = "This set is put away, and a new one starts from its first puzzle.";
    if (await confirmed("Start a new set?", consequence, "Start it")) startAgain();
  }

  function next() {
    const { result } = practice.last ?? {};
    if (!result?.solution) return;
    const { display, name } = result.solution.verdict;
    const asked = items[practice.done.length].name;
    practice.done.push({ outcome: outcomeOf(result), formula: display, name: asked ?? name });
    practice.last = null;
    draw();
    announce(`${standing.textContent} ${stage.querySelector("h2")?.textContent}`);
    focusOn(stage);
    scrollTo(0, 0);
    steady("button, .button");
  }

  function draw() {
    const puzzle = items[practice.done.length];
    // A newer referee may make another set of the same seed.
    if (practice.last?.id !== puzzle?.id) practice.last = null;
    keep();
    if (!puzzle) return refill(stage, summary(practice, startAgain));
    const label = practice.done.length + 1 < practice.count ? "Next puzzle" : "See how you did";
    refill(
      stage,
      solver({
        puzzle,
        rules,
        judge: (placements, misses) => attemptPuzzle(puzzle.id, { placements, misses }),
        last: practice.last?.result,
        onResult(result) {
          practice.last = { id: puzzle.id, result };
          // An answer that comes after the pupil has left must not undo what they did since.
          const saved = savedPractice(topic);
          if (saved?.seed === practice.seed && saved.done.length === practice.done.length) keep();
        },
        after: button(label, next, { class: "button primary" }),
        signal,
      }),
      h(
        "p",
        { class: "row quiet leaving" },
        h("a", { href: "#/puzzles" }, "All topics"),
        button("Start a new set", giveUp, { class: "link" }),
      ),
    );
  }

  /** Another tab may have gone on with the set, or forgotten it. */
  function catchUp() {
    const saved = savedPractice(topic);
    if (!saved) location.replace("#/puzzles");
    else if (JSON.stringify(saved) !== JSON.stringify(practice)) revisit();
  }

  addEventListener("storage", catchUp, { signal });
  if (!signal.aborted) {
    setTitle(title);
    draw();
  }
  return h(
    "div",
    { class: items[0].name ? "page practice in-a-row" : "page practice" },
    h("header", { class: "spread" }, h("h1", {}, title), standing),
    stage,
  );
}

/** @param {Visit} visit */
export async function puzzlesPage(visit) {
  const [asked] = visit.parts;
  const { items } = await readTopics();
  const topic = items.find((each) => each.topic === asked);
  return topic ? setPage(topic, visit) : topicsPage(items, asked);
}
