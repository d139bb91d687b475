// Shows the page that the address names.

import { readRules } from "./api/client.js";
import { forgetDeleted } from "./forgetting.js";
import { button, focusOn, h, linkButton, setTitle } from "./lib/dom.js";
import { steady } from "./lib/steady.js";
import { boxPage } from "./pages/box.js";
import { classPage, teacherLinkPage } from "./pages/class.js";
import { collectionPage } from "./pages/collection.js";
import { guidePage } from "./pages/guide.js";
import { homePage } from "./pages/home.js";
import { homeworkPage } from "./pages/homework.js";
import { joinPage, seatPage } from "./pages/join.js";
import { lookupPage } from "./pages/lookup.js";
import { markingPage } from "./pages/marking.js";
import { notebookPage } from "./pages/notebook.js";
import { puzzlesPage } from "./pages/puzzles.js";
import { reportPage } from "./pages/report.js";
import { reviewPage } from "./pages/review.js";
import { scorePage } from "./pages/score.js";
import { setHomeworkPage } from "./pages/set-homework.js";
import { tablePage } from "./pages/table.js";
import { teachPage } from "./pages/teach.js";
import { todayPage } from "./pages/today.js";
import { wordListPage } from "./pages/word-list.js";
import { learnElements } from "./parts/elements.js";
import { messageOf } from "./parts/form.js";

/** @import { Rules } from "./api/types.js" */

/**
 * @typedef {object} Visit
 * @property {string[]} parts What the route's pattern captured.
 * @property {URLSearchParams} query
 * @property {Rules} rules Those of the base game.
 * @property {AbortSignal} signal Aborts when the visitor leaves the page.
 */

/** @type {[RegExp, (visit: Visit) => HTMLElement | Promise<HTMLElement>][]} */
const ROUTES = [
  [/^\/?$/, homePage],
  [/^\/lookup(?:\/(.*))?$/, lookupPage],
  [/^\/guide$/, guidePage],
  [/^\/lists(?:\/([\w-]+))?$/, wordListPage],
  [/^\/mark$/, markingPage],
  [/^\/join\/(.+)$/, joinPage],
  [/^\/seat\/([\w-]+)\/([\w-]+)$/, seatPage],
  [/^\/table\/([\w-]+)$/, tablePage],
  [/^\/table\/([\w-]+)\/notebook$/, notebookPage],
  [/^\/table\/([\w-]+)\/review$/, reviewPage],
  [/^\/review$/, reviewPage],
  [/^\/puzzles(?:\/(\w+))?$/, puzzlesPage],
  [/^\/today$/, todayPage],
  [/^\/collection$/, collectionPage],
  [/^\/box$/, boxPage],
  [/^\/score$/, scorePage],
  [/^\/teach\/homework$/, setHomeworkPage],
  [/^\/homework\/([\w-]+)$/, homeworkPage],
  [/^\/teach$/, teachPage],
  [/^\/teacher\/([\w-]+)\/([\w-]+)$/, teacherLinkPage],
  [/^\/class\/([\w-]+)$/, classPage],
  [/^\/class\/([\w-]+)\/report$/, reportPage],
];

/** @type {Rules | undefined} */
let rules;
let visiting = new AbortController();

/** @param {string} title @param {string} message */
function troublePage(title, message) {
  setTitle(title);
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, title),
    h("p", {}, message),
    h("p", { class: "row" }, linkButton("Go to the start", "#/"), button("Try again", show)),
  );
}

/** @param {AbortSignal} signal */
async function build(signal) {
  const [path, search] = location.hash.slice(1).split("?");
  for (const [pattern, page] of ROUTES) {
    const match = pattern.exec(path);
    if (!match) continue;
    rules ??= await readRules();
    learnElements(rules.elements);
    const parts = match.slice(1).map((part) => decodeURIComponent(part ?? ""));
    return page({ parts, query: new URLSearchParams(search), rules, signal });
  }
  return troublePage("No such page", "Check that the whole address was copied.");
}

function markSection() {
  const section = /^#\/(lookup|guide)/.exec(location.hash)?.[0] ?? "#/";
  for (const link of document.querySelectorAll(".masthead nav a")) {
    link.setAttribute("aria-current", String(link.getAttribute("href") === section));
  }
}

async function show() {
  visiting.abort();
  visiting = new AbortController();
  const { signal } = visiting;
  const page = await build(signal).catch((error) =>
    signal.aborted ? "" : troublePage("This page can't be shown", messageOf(error)),
  );
  const main = document.querySelector("main");
  if (signal.aborted || !main) return;
  main.replaceChildren(page);
  markSection();
  scrollTo(0, 0);
  focusOn(main);
  steady();
  forgetDeleted(signal);
}

// In place of the selector body:has(.closed-book), which old browsers lack.
new MutationObserver(() => {
  document.body.classList.toggle("in-question", document.querySelector(".closed-book") !== null);
}).observe(document.body, { childList: true, subtree: true });

addEventListener("hashchange", show);
show();
