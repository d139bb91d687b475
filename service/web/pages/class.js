// The teacher's live page. It shows no rack and no secret unasked, so it can go on a projector.

import { urls, viewClass } from "../api/client.js";
import { claimList } from "../classes/claims.js";
import { homeworkRoom, homeworkSummary, homeworkTools } from "../classes/homework-room.js";
import { asTeacher, forgetClass, rememberClass } from "../classes/known.js";
import { awaitedAt, LiveClass, pupilsAt } from "../classes/live-class.js";
import { tableGrid } from "../classes/tables.js";
import { toolbar } from "../classes/toolbar.js";
import { button, h, refill, setTitle } from "../lib/dom.js";
import { links, revisit } from "../lib/links.js";
import { counted, listed, tableName } from "../lib/words.js";
import { deletedNotice } from "../parts/deleted.js";
import { ask, cancelDialogs } from "../parts/dialog.js";
import { errorLine } from "../parts/form.js";
import { addressWarning, invitation, siteOf } from "../parts/invitation.js";

/** @import { ClassView } from "../api/types.js" */
/** @import { Visit } from "../main.js" */

const STAGES = { waiting: "", playing: "", paused: "Paused", finished: "The class is over" };

/** @param {ClassView} view */
function summary({ status, tables, homework }) {
  if (homework) return homeworkSummary(homework, status === "finished");
  const free = tables.reduce((sum, table) => sum + table.open_seats, 0);
  const stuck = tables.flatMap((table, number) =>
    table.stuck ? `${awaitedAt(table)?.name} (${tableName(number)})` : [],
  );
  return [
    STAGES[status],
    counted(tables.flatMap(pupilsAt).length, "pupil"),
    status !== "finished" && counted(free, "free seat"),
    stuck.length > 0 && `Stuck: ${listed(stuck)}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

/** For latecomers, once the boards need the room. @param {ClassView} view */
const smallInvitation = ({ code, invitation: link }) =>
  button(
    [
      h("span", {}, h("small", {}, siteOf(link)), h("b", { class: "table-code" }, code)),
      h("img", { src: urls.qr(code), alt: "Enlarge the QR code" }),
    ],
    () => ask("Join the class", () => invitation(code, link), { wide: true, dismiss: "Close" }),
    { class: "class-code" },
  );

/** @param {Visit} visit */
export async function classPage({ parts: [id], rules, signal }) {
  const schoolClass = await asTeacher(id, (token) => LiveClass.open(id, token, signal));
  const { title, code, invitation: link, homework } = schoolClass.view;
  if (signal.aborted) return h("div");
  setTitle(title);
  const [banner, error] = [h("p", { class: "banner", role: "status" }), errorLine()];
  const counts = h("p", { class: "class-summary", role: "status" });
  const large = h("div", { class: "stack" }, addressWarning(link), invitation(code, link));
  const small = smallInvitation(schoolClass.view);
  const room = homework ? homeworkRoom(schoolClass, error) : tableGrid(schoolClass, rules, error);
  const screen = h(
    "div",
    { class: homework ? "class-page homework" : "class-page" },
    h(
      "header",
      {},
      h("div", {}, h("h1", { title }, title), counts),
      (homework ? homeworkTools : toolbar)(schoolClass, error),
      small,
    ),
    error,
    claimList(schoolClass, error),
    h("div", { class: "class-room" }, large, room),
  );
  const page = h("div", {}, banner, screen);

  schoolClass.watch(() => {
    const { view } = schoolClass;
    if (screen.dataset.stage !== view.status) rememberClass(view, schoolClass.token);
    screen.dataset.stage = view.status;
    large.hidden = view.status !== (homework ? "playing" : "waiting");
    small.hidden = !large.hidden || view.status === "finished";
    // Setting the same text again would have a screen reader repeat it.
    if (counts.textContent === summary(view)) return;
    counts.textContent = summary(view);
    error.textContent = ""; // it was about the class as it stood
  });
  schoolClass.health.watch(() => {
    if (banner.textContent !== schoolClass.failure) banner.textContent = schoolClass.failure;
    if (!schoolClass.isDeleted) return;
    forgetClass(id);
    cancelDialogs();
    refill(page, deletedNotice("class"));
  });
  return page;
}

/** @param {Visit} visit */
export async function teacherLinkPage({ parts: [id, token], signal }) {
  // The token leaves the address bar at once, and whether or not the class can be opened.
  history.replaceState(null, "", links.class(id));
  rememberClass(await viewClass(id, token), token);
  if (!signal.aborted) revisit();
  return h("p", { class: "page" }, "Opening your class…");
}
