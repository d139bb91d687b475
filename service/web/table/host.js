// The host's tools during play: for a player who has gone, and for pausing or ending the game.

import { issueToken } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { choose, confirmed } from "../parts/dialog.js";
import { errorLine, guarded } from "../parts/form.js";
import { seatLink } from "./devices.js";
import { hostingOffer, isOpen, send } from "./interventions.js";
import { absence, isPerson, playerName } from "./players.js";

/** @import { InterventionRequest, Level, Rules } from "../api/types.js" */
/** @import { Connection } from "./connection.js" */

/** @type {Record<string, string>} */
const SKIPPED = {
  play: "It counts as a pass.",
  challenge: "The last play stands unchallenged.",
  answer: "The question goes unanswered, so the play is taken back.",
};

/** @param {Connection} connection @param {number} seat */
async function skip(connection, seat) {
  // The version keeps this from skipping a later turn, if the player moves meanwhile.
  const { players, phase, version } = connection.view;
  if (await confirmed(`Skip ${players[seat].name}?`, SKIPPED[phase], "Skip")) {
    await send(connection, { type: "skip", seat, version });
  }
}

/** @param {Connection} connection @param {number} seat @param {string[]} levels */
async function replace(connection, seat, levels) {
  const { name } = connection.view.players[seat];
  const bot = await choose(
    `Replace ${name}?`,
    `A bot plays on with the same tiles and score, until ${name} takes the seat back.`,
    levels.map((level) => [`${capitalised(level)} bot`, /** @type {Level} */ (level)]),
  );
  if (bot) await send(connection, { type: "replace", seat, bot });
}

/** @param {Connection} connection @param {number} seat */
async function remove(connection, seat) {
  const { name } = connection.view.players[seat];
  const consequence = "Their tiles go back in the bag, and they take no further part.";
  if (await confirmed(`Remove ${name}?`, consequence, "Remove")) {
    await send(connection, { type: "remove", seat });
  }
}

/** @param {Connection} connection */
async function end(connection) {
  /** @type {[string, InterventionRequest["type"]][]} */
  const ways = [
    ["Finish this round first", "last_round"],
    ["End it now", "end_now"],
  ];
  const type = await choose(
    "End the game?",
    "The tiles left on each rack count against their player.",
    ways.filter(([, way]) => isOpen(connection.view, way)),
  );
  if (type) await send(connection, { type });
}

/** @param {Connection} connection @param {number} seat @param {HTMLElement} place */
async function issueLink(connection, seat, place) {
  const { id, players } = connection.view;
  const { name } = players[seat];
  const consequence = `${name}'s present device loses the seat, and everyone is told.`;
  if (!(await confirmed("Make a new seat link?", consequence, "Make the link"))) return;
  const { token } = await issueToken(id, connection.token, seat);
  const hide = button("Hide the link", () => refill(place));
  refill(place, await seatLink(`Link for ${name} alone`, id, token), hide);
  place.scrollIntoView({ block: "nearest" });
}

/** @param {Connection} connection @param {Rules} rules */
export function hostTools(connection, { bots }) {
  const [seats, issued] = [h("ul", { class: "ruled" }), h("div", { class: "stack" })];
  const error = errorLine();
  const askToEnd = guarded(error, () => end(connection));
  const sendPause = guarded(error, () => send(connection, { type: "pause" }));
  const [ending, pause] = [button("End the game", askToEnd), button("Pause the game", sendPause)];

  /** @param {number} seat */
  function seatTools(seat) {
    const { view } = connection;
    const { name } = view.players[seat];
    /** @param {string} verb @param {string} object @param {() => Promise<void>} action */
    const tool = (verb, object, action) =>
      button(verb, guarded(error, action), {
        "aria-label": `${verb} ${object}`,
        "data-key": `${verb} ${seat}`,
      });
    const tools = [
      isOpen(view, "skip", seat) && tool("Skip", `${name}`, () => skip(connection, seat)),
      isOpen(view, "replace", seat) &&
        tool("Replace", `${name} with a bot`, () => replace(connection, seat, bots)),
      isOpen(view, "reclaim", seat) &&
        tool("Give back", `${name}'s seat`, () => send(connection, { type: "reclaim", seat })),
      isOpen(view, "remove", seat) && tool("Remove", `${name}`, () => remove(connection, seat)),
      view.kind === "online" &&
        isPerson(view.players[seat]) &&
        !view.players[seat].gone &&
        tool("New link", `for ${name}`, () => issueLink(connection, seat, issued)),
    ];
    return (
      tools.some(Boolean) &&
      h(
        "li",
        {},
        h("p", { class: "who" }, playerName(view, seat), h("small", {}, absence(view, seat))),
        h("div", { class: "row" }, tools),
      )
    );
  }

  const element = h(
    "section",
    { class: "stack host-tools", "aria-label": "Host's tools" },
    connection.view.kind !== "solitaire" &&
      h("p", {}, "You are the host. If someone has gone, the table need not wait."),
    seats,
    issued,
    h("p", { class: "row" }, pause, ending),
    error,
  );
  connection.watch(() => {
    const { host, kind, order, seat: own } = connection.view;
    const others = host ? order.filter((seat) => kind !== "online" || seat !== own) : [];
    refill(seats, others.map(seatTools));
    ending.hidden = !isOpen(connection.view, "end_now");
    pause.hidden = !isOpen(connection.view, "pause");
    element.hidden = pause.hidden && ending.hidden && !seats.hasChildNodes();
  });
  return [hostingOffer(connection), element];
}
