// The player's bests, and what they have made against the school list.

import { readWordList } from "../api/client.js";
import { collected, forgetCollection } from "../collection.js";
import { announce, button, h, linkButton, refill, setTitle, unseen } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { erase, idsSaved, save } from "../lib/storage.js";
import { counted, figure, MODES } from "../lib/words.js";
import { confirmed } from "../parts/dialog.js";
import { messageOf } from "../parts/form.js";
import { displayed, markedName } from "../parts/verdict.js";
import { bestGames, bestPlays, forgetBests } from "../player/bests.js";
import { dayName, days, forgetDays, streaks } from "../player/days.js";
import { forgetCredits } from "../player/games.js";
import { savePractice } from "../puzzles/practice.js";
import { RECORD } from "../review/sources.js";
import { rulesLine } from "../table/about.js";
import { rememberName } from "../table/seats.js";
import { SECTIONS } from "./word-list.js";

/** @import { ListedBody, Rules } from "../api/types.js" */
/** @import { Made } from "../collection.js" */
/** @import { Child } from "../lib/dom.js" */

const LATEST = 6;
const CONSEQUENCE =
  "Your collection, bests, daily results, puzzle sets and name are removed from this browser for " +
  "good. Tables and homework stay until you forget them too.";

function forgetPlayer() {
  forgetCollection();
  forgetBests();
  forgetDays();
  forgetCredits();
  rememberName("");
  erase(RECORD);
  for (const topic of idsSaved("practice")) savePractice(topic, null);
  save("puzzle-draft", null, "sessionStorage");
}

/** @param {number} amount @param {string} title @param {Child} detail */
const best = (amount, title, detail) =>
  h("li", {}, h("b", {}, figure(amount)), h("span", {}, title, " ", h("small", {}, detail)));

/** @param {Rules} rules */
function bestsCard(rules) {
  const { current, longest } = streaks();
  const [deal] = Object.entries(days())
    .flatMap(([date, day]) => (day.deal ? { date, ...day.deal } : []))
    .sort((a, b) => b.score - a.score);
  const rows = [
    longest > 0 && best(longest, "Most days in a row", `Now ${counted(current, "day")}`),
    deal && best(deal.score, "Best daily deal", dayName(deal.date)),
    ...bestPlays().map(({ score, mode, display }) =>
      best(score, "Best play without a hint", [displayed(display), `, ${MODES[mode].title} Mode`]),
    ),
    ...bestGames().map(({ score, rules: own }) =>
      best(score, "Best game", rulesLine({ kind: "solitaire", rules: own }, rules)),
    ),
  ].filter(Boolean);
  return (
    rows.length > 0 &&
    h(
      "section",
      { class: "card stack" },
      h("h2", {}, "Personal bests"),
      h("ul", { class: "ruled bests" }, rows),
    )
  );
}

/** @param {Made} made */
function madeItem(made) {
  const { display, species, status } = made;
  // The lookup finds a species only among known substances.
  const href = links.lookup(display, status === "known" ? { species } : {});
  return h("li", { class: "made" }, h("a", { href }, displayed(display)), " ", markedName(made));
}

/** @param {ListedBody[]} items @param {Set<string>} made */
function progress(items, made) {
  const count = items.filter(({ species }) => made.has(species)).length;
  return [
    h("span", { class: "count" }, `${count} of ${items.length}`),
    h("progress", { value: count, max: items.length, "aria-hidden": "true" }),
  ];
}

/**
 * What is still to make has only its name, so that its formula is left to work out.
 * @param {string} title @param {ListedBody[]} items @param {Set<string>} made
 */
const group = (title, items, made) =>
  h(
    "details",
    {},
    h("summary", {}, h("span", {}, title), " ", progress(items, made)),
    h(
      "ul",
      { class: "substances" },
      items.filter(({ species }) => made.has(species)).map(madeItem),
      items
        .filter(({ species }) => !made.has(species))
        .map(({ name }) => h("li", { class: "quiet" }, name, unseen(", not made yet"))),
    ),
  );

/** @param {ListedBody[]} listed @param {Made[]} collection */
function shelves(listed, collection) {
  const made = new Set(collection.map(({ species }) => species));
  const items = listed.filter(({ playable, species }) => playable || made.has(species));
  const sections = Object.entries(SECTIONS).map(([section, heading]) => {
    const own = items.filter((item) => item.section === section);
    const groups = [...new Set(own.map((item) => item.group))].map((title) =>
      group(
        title,
        own.filter((item) => item.group === title),
        made,
      ),
    );
    return h("div", { class: "shelf" }, h("h3", {}, heading), groups);
  });
  const onList = new Set(items.map(({ species }) => species));
  const others = collection.filter(({ species }) => !onList.has(species));
  return [
    h(
      "section",
      { class: "card stack" },
      h("div", { class: "tallied" }, h("h2", {}, "The school list"), progress(items, made)),
      h("p", { class: "quiet" }, "All of it that can be laid on the board."),
      sections,
    ),
    others.length > 0 &&
      h(
        "section",
        { class: "card stack" },
        h("h2", {}, `Beyond the list: ${others.length}`),
        h("ul", { class: "substances" }, others.reverse().map(madeItem)),
      ),
  ];
}

/** @param {Made[]} collection */
const latestCard = (collection) =>
  h(
    "section",
    { class: "card stack" },
    h(
      "h2",
      {},
      collection.length ? `${counted(collection.length, "substance")} made` : "Nothing yet",
    ),
    collection.length > LATEST && h("p", { class: "quiet" }, "The latest:"),
    collection.length
      ? h("ul", { class: "substances" }, collection.slice(-LATEST).reverse().map(madeItem))
      : h("p", {}, "Each substance that you make, in a game or a puzzle, is kept here."),
    h(
      "p",
      { class: "row" },
      linkButton("Today's puzzle", "#/today", { class: "button primary" }),
      linkButton("Topics", "#/puzzles"),
    ),
  );

/** @param {import("../main.js").Visit} visit */
export function collectionPage({ rules, signal }) {
  setTitle("Your collection");
  const [own, list] = [h("div", { class: "stack" }), h("div", { class: "stack" })];
  /** The list, or what to say in its place. Forget works without it. @type {ListedBody[] | string} */
  let listed = "Fetching the school list…";

  function draw() {
    // A play may have spelled a substance in another order than the list's.
    const usual = new Map(typeof listed === "string" ? [] : listed.map((i) => [i.species, i]));
    const collection = collected().map((made) => usual.get(made.species) ?? made);
    refill(own, latestCard(collection), bestsCard(rules));
    refill(
      list,
      typeof listed === "string" ? h("p", { class: "empty" }, listed) : shelves(listed, collection),
    );
  }

  async function forget() {
    if (!(await confirmed("Forget all that you have made?", CONSEQUENCE, "Forget it"))) return;
    forgetPlayer();
    draw();
    announce("Forgotten.");
  }

  readWordList("school")
    .then(({ items }) => items, messageOf)
    .then((answer) => {
      listed = answer;
      draw();
    });
  addEventListener("storage", ({ key }) => /collection|best|days/.test(key ?? "") && draw(), {
    signal,
  });
  draw();
  return h(
    "div",
    { class: "page collection" },
    h(
      "header",
      {},
      h("h1", {}, "Your collection"),
      h(
        "p",
        { class: "quiet" },
        "It is kept in this browser alone. On a shared computer: ",
        button("Forget", forget, { class: "link" }),
      ),
    ),
    own,
    list,
  );
}
