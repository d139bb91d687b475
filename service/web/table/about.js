// The table itself: its rules, its links, its host's tools, and leaving it.

import { button, h, refill } from "../lib/dom.js";
import { absolute, links } from "../lib/links.js";
import { CHALLENGES, counted, duration, KINDS, MODES, WORD_LISTS } from "../lib/words.js";
import { confirmed } from "../parts/dialog.js";
import { errorLine, guarded, shareableLink } from "../parts/form.js";
import { listLink } from "../parts/list-link.js";
import { premiumLegend } from "../parts/premium.js";
import { typeset } from "../parts/verdict.js";
import { dayName } from "../player/days.js";
import { deletion } from "./deletion.js";
import { otherDevice, otherPlaces } from "./devices.js";
import { hostTools } from "./host.js";

/** @import { GameView, Rules } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/**
 * @param {Pick<GameView, "kind"> & Partial<Pick<GameView, "in_class" | "seed_chosen" | "daily">> &
 *   {rules: import("../player/bests.js").Terms}} view
 * @param {Rules} rules
 */
export const rulesLine = (
  { kind, in_class: isInClass, rules: own, seed_chosen: isDealChosen, daily },
  { variants, tile_sets: tileSets },
) =>
  [
    isInClass ? "Class table" : KINDS[kind].title,
    `${MODES[own.mode].title} Mode`,
    own.word_list !== "all" && WORD_LISTS[own.word_list].title,
    own.tile_set !== "standard" && tileSets.find(({ name }) => name === own.tile_set)?.title,
    own.rounds && counted(own.rounds, "round"),
    own.minutes && counted(own.minutes, "minute"),
    own.turn_seconds && `${duration(own.turn_seconds)} a turn`,
    ...variants.filter(({ name }) => own.variants.includes(name)).map(({ title }) => title),
    own.challenge !== "none" && CHALLENGES[own.challenge].title,
    daily ? `The deal of ${dayName(daily)}` : isDealChosen && "Chosen deal",
  ]
    .filter(Boolean)
    .join(" · ");

/** The teacher's own lists, which may change during play. @param {Connection} connection */
function classLists(connection) {
  const element = h("div");
  /** @param {string} label @param {string[]} formulas */
  const line = (label, formulas) =>
    formulas.length > 0 && h("p", { class: "row" }, label, formulas.map(typeset));
  connection.watch(() => {
    const { allowed, banned } = connection.view.rules;
    refill(element, line("Also allowed:", allowed), line("Banned:", banned));
    element.hidden = !element.hasChildNodes();
  });
  return element;
}

/** @param {Connection} connection */
function resignation(connection) {
  const error = errorLine();
  const resign = guarded(error, async () => {
    const consequence = "Your tiles go back in the bag, and you take no further part.";
    if (await confirmed("Resign?", consequence, "Resign")) {
      await connection.move({ type: "resign" });
    }
  });
  const control = button("Resign", resign);
  connection.watch(() => {
    control.hidden = !connection.view.actions.includes("resign");
  });
  return [h("p", {}, control), error];
}

/** @param {Connection} connection @param {Rules} rules */
export function aboutTable(connection, rules) {
  const { view } = connection;
  return h(
    "div",
    { class: "stack" },
    h("p", {}, rulesLine(view, rules)),
    view.rules.mode === "standard" && listLink(view.rules.word_list),
    classLists(connection),
    hostTools(connection, rules),
    otherDevice(connection),
    !view.in_class && otherPlaces(connection),
    shareableLink("Link for spectators", view.invitation ?? absolute(links.table(view.id))),
    premiumLegend(),
    resignation(connection),
    deletion(connection),
  );
}
