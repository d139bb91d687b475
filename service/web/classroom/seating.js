// What the teacher does to one seat.

import { intervene, issueToken, viewGame } from "../api/client.js";
import { h } from "../lib/dom.js";
import { capitalised, counted, listed } from "../lib/words.js";
import { ask, choose, confirmed } from "../parts/dialog.js";
import { seatLink } from "../table/devices.js";
import { isOpen } from "../table/interventions.js";
import { isPerson } from "../table/players.js";
import { present, tableName } from "./lesson.js";

/** @import { GameView, InterventionRequest, Level, RulesBody } from "../api/types.js" */
/** @import { Lesson } from "./lesson.js" */

/** @param {string} title @param {string} consequence @param {RulesBody} rules */
const chooseBot = (title, consequence, { bots }) =>
  choose(
    title,
    consequence,
    bots.map((level) => [`${capitalised(level)} bot`, /** @type {Level} */ (level)]),
  );

/** @param {Lesson} lesson @param {number} table @param {RulesBody} rules */
export async function fillSeat(lesson, table, rules) {
  const title = `Add a bot to ${tableName(table)}?`;
  const bot = await chooseBot(title, "It takes a seat that a latecomer could have had.", rules);
  if (bot) await lesson.act({ type: "add_bot", table, bot });
}

/** @param {GameView} game */
const leaving = ({ status }) =>
  status === "playing"
    ? "Their tiles go back in the bag. A game with only one player left ends."
    : "They leave this table.";

/** @param {Lesson} lesson @param {number} table @param {number} seat @param {GameView} game */
async function move(lesson, table, seat, game) {
  /** @type {[string, number][]} */
  const places = lesson.view.tables.flatMap((other, number) => {
    const names = listed(present(other).map(({ name }) => name)) || "empty";
    return number !== table && other.open_seats ? [[`${tableName(number)}: ${names}`, number]] : [];
  });
  const consequence = places.length
    ? `${leaving(game)} Their device follows, once everyone who shares it has been moved.`
    : "No other table has a free seat. Add a table first.";
  const to = await choose(`Move ${game.players[seat].name}`, consequence, places);
  if (to !== null) await lesson.act({ type: "move", table, seat, to });
}

/** @param {Lesson} lesson @param {number} table @param {number} seat @param {GameView} game */
async function remove(lesson, table, seat, game) {
  if (await confirmed(`Remove ${game.players[seat].name}?`, leaving(game), "Remove")) {
    await lesson.act({ type: "remove", table, seat });
  }
}

/** @param {Lesson} lesson @param {number} seat @param {GameView} game */
async function giveBack(lesson, seat, { id, players }) {
  const { name } = players[seat];
  const consequence = `Their old device loses the seat. Whoever scans the link can play as ${name}, so freeze the projector first.`;
  if (!(await confirmed(`Make a new link for ${name}?`, consequence, "Show the link"))) return;
  const { token } = await issueToken(id, lesson.token, seat);
  const link = await seatLink(`Link for ${name} alone`, id, token);
  await ask(`${name}'s seat`, () => [h("p", {}, "Scan this on the new device."), link], {
    dismiss: "Close",
  });
}

/** @param {Lesson} lesson @param {number} table @param {number} seat @param {RulesBody} rules */
export async function manageSeat(lesson, table, seat, rules) {
  const { id, players } = lesson.view.tables[table];
  // The teacher is the table's host, whose view has no rack and says what is open to them.
  const game = await viewGame(id, lesson.token);
  const player = game.players[seat];
  if (player.open) return;
  const [isPupil, isOn] = [isPerson(player), lesson.view.status !== "finished"];

  /** @param {Omit<InterventionRequest, "seat">} request */
  const send = (request) => intervene(id, lesson.token, { ...request, seat });
  async function standIn() {
    const consequence = "It plays on with the same tiles and score, until the pupil is back.";
    const bot = await chooseBot(`Let a bot play for ${player.name}?`, consequence, rules);
    if (bot) await send({ type: "replace", bot });
  }

  /** @type {[isOffered: boolean, label: string, action: () => Promise<unknown>][]} */
  const tools = [
    [
      isOpen(game, "skip", seat),
      "Skip this turn",
      () => send({ type: "skip", version: game.version }),
    ],
    [isOpen(game, "replace", seat), "Let a bot stand in", standIn],
    [isOpen(game, "reclaim", seat), "Take the bot off", () => send({ type: "reclaim" })],
    [isPupil && isOn, "Move to another table", () => move(lesson, table, seat, game)],
    [isPupil, "Give the seat back on a new device", () => giveBack(lesson, seat, game)],
    [isOn, "Remove from the class", () => remove(lesson, table, seat, game)],
  ];
  const refusals = players.find((other) => other.seat === seat)?.refusals ?? 0;
  const work =
    isPupil && game.status !== "waiting"
      ? `: ${counted(refusals, "refusal")}, ${counted(player.hints, "hint")}`
      : "";
  const action = await choose(
    player.name ?? "",
    `${tableName(table)}${work}.`,
    tools.filter(([isOffered]) => isOffered).map(([, label, tool]) => [label, tool]),
  );
  await action?.();
}
