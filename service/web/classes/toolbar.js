// What the teacher does to the whole class.

import { linkToClass } from "../api/client.js";
import { button, h, linkButton } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { steady } from "../lib/steady.js";
import { ask, choose, confirmed } from "../parts/dialog.js";
import { guarded } from "../parts/form.js";
import { privateLink } from "../parts/invitation.js";
import { removeClass } from "./deletion.js";
import { pupilsAt } from "./live-class.js";
import { editRulings } from "./rulings.js";

/** @import { LiveClass } from "./live-class.js" */

/** @param {LiveClass} schoolClass */
async function end(schoolClass) {
  /** @type {[string, "last_round" | "end"][]} */
  const ways = [["End the class now", "end"]];
  const mayFinish = schoolClass.view.tables.some((t) => t.status === "playing" && !t.last_round);
  if (mayFinish) ways.unshift(["Finish this round first", "last_round"]);
  const consequence = "The tiles left on each rack count against their player.";
  const type = await choose("End every game?", consequence, ways);
  if (type) await schoolClass.act({ type });
}

/** Shown only on request, since the screen may be a projector's. @param {LiveClass} schoolClass */
export async function showLink({ view, token }) {
  const warning = "Whoever scans it can run or delete this class, so freeze the projector first.";
  if (!(await confirmed("Show your private link?", warning, "Show the link"))) return;
  const link = privateLink("Your private link", await linkToClass(view.id, token));
  const use = "Open it on another device, or save it in case this browser forgets the class.";
  await ask("Private link", () => [h("p", {}, use), link], { dismiss: "Close" });
}

/** @param {LiveClass} schoolClass */
async function openReportEarly({ view }) {
  const warning =
    "It lists refused formulas, which give away pupils' tiles, so freeze the projector first.";
  if (await confirmed("Open the report during play?", warning, "Open the report")) {
    location.assign(links.report(view.id));
  }
}

/** @param {LiveClass} schoolClass @param {HTMLElement} error */
export function toolbar(schoolClass, error) {
  /** @param {string} label @param {() => Promise<unknown>} action @param {string} [look] */
  const tool = (label, action, look = "") =>
    button(label, guarded(error, action), { class: `button ${look}` });
  const start = tool("Start", () => schoolClass.act({ type: "start" }), "primary");
  const resume = tool("Resume", () => schoolClass.act({ type: "resume" }), "primary");
  const pause = tool("Pause", () => schoolClass.act({ type: "pause" }));
  const ending = tool("End", () => end(schoolClass));
  const table = tool("Add a table", async () => {
    await schoolClass.act({ type: "add_table" });
    steady(); // or a slow double click would add another
  });
  const rulings = tool("What counts", () => editRulings(schoolClass));
  const askForReport = guarded(error, () => openReportEarly(schoolClass));
  const report = linkButton("Report", links.report(schoolClass.view.id), {
    onclick: (click) => {
      if (schoolClass.view.status === "finished") return;
      click.preventDefault();
      askForReport();
    },
  });
  const link = tool("Private link", () => showLink(schoolClass));
  const remove = tool("Delete", () => removeClass(schoolClass.view, schoolClass.token));
  let shown = "";

  schoolClass.watch(() => {
    const { status, tables } = schoolClass.view;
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
