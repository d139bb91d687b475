// What the teacher does to the whole class.

import { linkToClass } from "../api/client.js";
import { button, h, linkButton } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { steady } from "../lib/steady.js";
import { ask, choose, confirmed } from "../parts/dialog.js";
import { privateLink } from "../parts/invitation.js";
import { removeClass } from "./deletion.js";
import { pupilsAt } from "./lesson.js";
import { editRulings } from "./rulings.js";

/** @import { Lesson } from "./lesson.js" */

/** @param {Lesson} lesson */
async function end(lesson) {
  /** @type {[string, "last_round" | "end"][]} */
  const ways = [["End the class now", "end"]];
  const mayFinish = lesson.view.tables.some((t) => t.status === "playing" && !t.last_round);
  if (mayFinish) ways.unshift(["Finish this round first", "last_round"]);
  const consequence = "The tiles left on each rack count against their player.";
  const type = await choose("End every game?", consequence, ways);
  if (type) await lesson.act({ type });
}

/** Shown only on request, since the screen may be a projector's. @param {Lesson} lesson */
async function showLink({ view, token }) {
  const warning = "Whoever scans it can run or delete this class, so freeze the projector first.";
  if (!(await confirmed("Show your private link?", warning, "Show the link"))) return;
  const link = privateLink("Your private link", await linkToClass(view.id, token));
  const use = "Open it on another device, or save it in case this browser forgets the class.";
  await ask("Private link", () => [h("p", {}, use), link], { dismiss: "Close" });
}

/** @param {Lesson} lesson */
async function openReportEarly({ view }) {
  const warning =
    "It lists refused formulas, which give away pupils' tiles, so freeze the projector first.";
  if (await confirmed("Open the report during play?", warning, "Open the report")) {
    location.assign(links.report(view.id));
  }
}

/** @param {Lesson} lesson @param {import("./tables.js").Run} run */
export function toolbar(lesson, run) {
  /** @param {string} label @param {() => Promise<unknown>} action @param {string} [look] */
  const tool = (label, action, look = "") =>
    button(label, () => run(action), { class: `button ${look}` });
  const start = tool("Start", () => lesson.act({ type: "start" }), "primary");
  const resume = tool("Resume", () => lesson.act({ type: "resume" }), "primary");
  const pause = tool("Pause", () => lesson.act({ type: "pause" }));
  const ending = tool("End", () => end(lesson));
  const table = tool("Add a table", async () => {
    await lesson.act({ type: "add_table" });
    steady(); // or a slow double click would add another
  });
  const rulings = tool("What counts", () => editRulings(lesson));
  const report = linkButton("Report", links.report(lesson.view.id), {
    onclick: (click) => {
      if (lesson.view.status === "finished") return;
      click.preventDefault();
      run(() => openReportEarly(lesson));
    },
  });
  const link = tool("Private link", () => showLink(lesson));
  const remove = tool("Delete", () => removeClass(lesson.view.id, lesson.token));
  let shown = "";

  lesson.watch(() => {
    const { status, tables } = lesson.view;
    const isOneLeft = tables.some((t) => t.status === "waiting" && pupilsAt(t).length);
    start.textContent = status === "waiting" ? "Start" : "Start new tables";
    start.hidden = status !== "waiting" && (status === "finished" || !isOneLeft);
    pause.hidden = status !== "playing";
    resume.hidden = status !== "paused";
    ending.hidden = pause.hidden && resume.hidden;
    table.hidden = status === "finished";
    report.hidden = status === "waiting";
    report.classList.toggle("primary", status === "finished");
    remove.hidden = !ending.hidden;
    const layout = `${status} ${start.hidden}`;
    if (layout !== shown) steady();
    shown = layout;
  });
  const tools = [start, resume, pause, ending, table, rulings, report, link, remove];
  return h("div", { class: "row class-tools", role: "group", "aria-label": "Class" }, tools);
}
