// The table itself: its rules, its links, and leaving it.

import { issueToken } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { absolute, links } from "../lib/links.js";
import { CHALLENGES, KINDS, MODES } from "../lib/words.js";
import { confirmed } from "../parts/dialog.js";
import { errorLine, guarded, shareableLink } from "../parts/form.js";
import { premiumLegend } from "../parts/premium.js";

/** @import { Rules, View } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @param {View} view @param {Rules} rules */
export const rulesLine = ({ kind, rules: own, seed_chosen: isDealChosen }, { variants }) =>
  [
    KINDS[kind].title,
    `${MODES[own.mode].title} Mode`,
    ...variants.filter(({ name }) => own.variants.includes(name)).map(({ title }) => title),
    own.challenge !== "none" && CHALLENGES[own.challenge].title,
    isDealChosen && "Chosen deal",
  ]
    .filter(Boolean)
    .join(" · ");

/** For a player who has lost their device or their place. @param {Connection} connection */
function seatLinks(connection) {
  const { id, players, seat: own, invitation } = connection.view;
  const error = errorLine();
  const issued = h("div");
  const issue = guarded(error, async (/** @type {number} */ seat) => {
    const { name } = players[seat];
    const consequence = `${name}'s present device loses the seat, and everyone is told.`;
    if (!(await confirmed("Make a new seat link?", consequence, "Make the link"))) return;
    const { token } = await issueToken(id, connection.token, seat);
    // The invitation has the address that other devices know the service by.
    const link = new URL(links.seat(id, token ?? ""), invitation ?? location.href);
    refill(issued, shareableLink(`Link for ${name} alone`, link.href));
  });
  const buttons = players.flatMap(({ name, bot, open }, seat) =>
    bot || open || seat === own ? [] : button(`New link for ${name}`, () => issue(seat)),
  );
  return (
    buttons.length > 0 && [
      h("p", {}, "If a player loses their place, send them a new link to their seat."),
      h("div", { class: "row" }, buttons),
      error,
      issued,
    ]
  );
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
    premiumLegend(),
    shareableLink("Link for spectators", view.invitation ?? absolute(links.table(view.id))),
    view.host && view.kind === "online" && seatLinks(connection),
    resignation(connection),
  );
}
