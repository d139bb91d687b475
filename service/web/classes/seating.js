// What the teacher does to one seat.

import { intervene, issueToken, viewGame } from "../api/client.js";
import { button, h } from "../lib/dom.js";
import { capitalised, counted, listed, tableName } from "../lib/words.js";
import { ask, choose, confirmed } from "../parts/dialog.js";
import { typeset } from "../parts/verdict.js";
import { seatLink } from "../table/devices.js";
import { isOpen } from "../table/interventions.js";
import { isPerson } from "../table/players.js";
import { present, pupilsAt } from "./live-class.js";

/** @import { ClassTableBody, GameView, InterventionRequest, Level, Rules } from "../api/types.js" */
/** @import { LiveClass } from "./live-class.js" */

/** @param {string} title @param {string} consequence @param {Rules} rules */
const chooseBot = (title, consequence, { bots }) =>
  choose(
    title,
    consequence,
    bots.map((level) => [`${capitalised(level)} bot`, /** @type {Level} */ (level)]),
  );

/** @param {LiveClass} schoolClass @param {number} table @param {Rules} rules */
export async function fillSeat(schoolClass, table, rules) {
  const title = `Add a bot to ${tableName(table)}?`;
  const bot = await chooseBot(title, "It takes a seat that a latecomer could have had.", rules);
  if (bot) await schoolClass.act({ type: "add_bot", table, bot });
}

/**
 * A seat as the teacher saw it. With the name, the service refuses if someone else has it by now.
 * @typedef {{table: number, seat: number, name: string}} Place
 */

const FOLLOWING = "A device follows its pupil, once everyone who shares it has been moved.";

/** @param {unknown[]} sentences Those that don't apply are false. */
const paragraph = (sentences) => sentences.filter(Boolean).join(" ");

/** Those still in the game. @param {ClassTableBody} table */
const playing = (table) => present(table).filter(({ resigned }) => !resigned);

/** @param {ClassTableBody} table */
const botsAt = (table) => playing(table).filter(({ bot, stand_in: isAway }) => bot && !isAway);

/** Whoever would have nobody to play against. @param {LiveClass} schoolClass @param {Place} place */
function leftAlone({ view }, { table, seat }) {
  const players = view.tables[table].status === "playing" ? playing(view.tables[table]) : [];
  const others = players.filter((other) => other.seat !== seat);
  return players.length === 2 && others.length === 1 ? others[0] : null;
}

/** The other tables that have not finished. @param {LiveClass} schoolClass @param {Place} place */
const otherTables = ({ view }, { table }) =>
  [...view.tables.entries()].filter(([n, { status }]) => n !== table && status !== "finished");

/** @param {LiveClass} schoolClass @param {Place} place @param {GameView} game @param {Rules} rules */
async function move(schoolClass, place, { status, bag }, rules) {
  /** @type {[string, number][]} */
  const tables = otherTables(schoolClass, place).flatMap(([number, other]) => {
    const bot = other.open_seats ? undefined : botsAt(other).pop();
    if (!other.open_seats && !bot) return [];
    const names = present(other).flatMap((player) => (player === bot ? [] : player.name));
    const label = `${tableName(number)}: ${listed(names) || "empty"}`;
    return [[bot ? `${label} (${bot.name} gives way)` : label, number]];
  });
  const alone = leftAlone(schoolClass, place);
  const getsBot = alone && (!alone.bot || alone.stand_in) && bag.size >= rules.rack_size;
  const consequence = paragraph([
    status === "playing" &&
      "Their tiles go back in the bag, and their points here stay in the report.",
    getsBot && `A beginner bot joins ${alone.name}, so that this game goes on.`,
    alone && !getsBot && `This game ends, with only ${alone.name} left.`,
    FOLLOWING,
  ]);
  const nowhere = "No other table has a free seat. Add a table first, or swap two pupils.";
  const to = await choose(`Move ${place.name}`, tables.length ? consequence : nowhere, tables);
  if (to !== null) await schoolClass.act({ type: "move", ...place, to });
}

/** The other tables that have a pupil to swap with. @param {LiveClass} schoolClass @param {Place} place */
const partners = (schoolClass, place) =>
  otherTables(schoolClass, place).filter(([, table]) => pupilsAt(table).length);

/** @param {LiveClass} schoolClass @param {Place} place */
async function swap(schoolClass, place) {
  const consequence = paragraph([
    schoolClass.view.status !== "waiting" &&
      "Both games go on. Each gets new tiles and a new score at the other table, and the report adds up both.",
    FOLLOWING,
  ]);
  /** @type {{to: number, to_seat: number} | null} */
  const other = await ask(`Swap ${place.name} with…`, (answer) => [
    h("p", {}, consequence),
    partners(schoolClass, place).map(([to, table]) =>
      h(
        "div",
        { class: "row", role: "group", "aria-label": tableName(to) },
        h("b", {}, tableName(to)),
        pupilsAt(table).map(({ name, seat }) => button(name, () => answer({ to, to_seat: seat }))),
      ),
    ),
  ]);
  if (other) await schoolClass.act({ type: "swap", ...place, ...other });
}

/** @param {LiveClass} schoolClass @param {Place} place @param {GameView} game */
async function remove(schoolClass, place, { status, players }) {
  const alone = leftAlone(schoolClass, place);
  const consequence = paragraph([
    status === "waiting" && "The seat is free again.",
    status === "playing" && "Their tiles go back in the bag.",
    alone && `This game ends, with only ${alone.name} left.`,
    isPerson(players[place.seat]) &&
      "Any work of theirs stays in the report. A pupil who has done none is left out of it.",
  ]);
  if (await confirmed(`Remove ${place.name}?`, consequence, "Remove")) {
    await schoolClass.act({ type: "remove", ...place });
  }
}

/** @param {string} name @param {string[]} formulas */
async function showRefused(name, formulas) {
  const warning = `It gives away some of ${name}'s tiles, so freeze the projector first.`;
  if (!(await confirmed("Show what was refused?", warning, "Show it"))) return;
  const items = formulas.map((formula) => h("li", {}, typeset(formula)));
  await ask(`${name} tried this turn`, () => h("ul", { class: "ruled" }, items), {
    dismiss: "Close",
  });
}

/** @param {LiveClass} schoolClass @param {number} seat @param {GameView} game */
async function giveBack(schoolClass, seat, { id, players }) {
  const { name } = players[seat];
  const consequence = `Their old device loses the seat. Whoever scans the link can play as ${name}, so freeze the projector first.`;
  if (!(await confirmed(`Make a new link for ${name}?`, consequence, "Show the link"))) return;
  const { token } = await issueToken(id, schoolClass.token, seat);
  const link = await seatLink(`Link for ${name} alone`, id, token);
  await ask(`${name}'s seat`, () => [h("p", {}, "Scan this on the new device."), link], {
    dismiss: "Close",
  });
}

/** @param {LiveClass} schoolClass @param {number} table @param {number} seat @param {Rules} rules */
export async function manageSeat(schoolClass, table, seat, rules) {
  const { id, players, refused, turn } = schoolClass.view.tables[table];
  const sitter = players.find((other) => other.seat === seat);
  // The teacher is the table's host, whose view has no rack and says what is open to them.
  const game = await viewGame(id, schoolClass.token);
  const player = game.players[seat];
  // The seat may have changed hands since the teacher saw it.
  if (!sitter || player.gone || player.name !== sitter.name) return schoolClass.refresh();
  const place = { table, seat, name: sitter.name };
  const [isPupil, isOn] = [isPerson(player), schoolClass.view.status !== "finished"];

  /** @param {Omit<InterventionRequest, "seat">} request */
  const send = (request) => intervene(id, schoolClass.token, { ...request, seat });
  async function standIn() {
    const consequence = "It plays on with the same tiles and score, until the pupil is back.";
    const bot = await chooseBot(`Let a bot play for ${player.name}?`, consequence, rules);
    if (bot) await send({ type: "replace", bot });
  }

  /** @type {[isOffered: boolean, label: string, action: () => Promise<unknown>][]} */
  const tools = [
    [
      seat === turn && refused.length > 0,
      "Show what was refused",
      () => showRefused(place.name, refused),
    ],
    [
      isOpen(game, "skip", seat),
      "Skip this turn",
      () => send({ type: "skip", version: game.version }),
    ],
    [isOpen(game, "replace", seat), "Let a bot stand in", standIn],
    [isOpen(game, "reclaim", seat), "Take the bot off", () => send({ type: "reclaim" })],
    [isPupil && isOn, "Move to another table", () => move(schoolClass, place, game, rules)],
    [
      isPupil && game.status !== "finished" && partners(schoolClass, place).length > 0,
      "Swap with another pupil",
      () => swap(schoolClass, place),
    ],
    [isPupil, "Give the seat back on a new device", () => giveBack(schoolClass, seat, game)],
    [
      isPupil || game.status !== "finished",
      "Remove from the class",
      () => remove(schoolClass, place, game),
    ],
  ];
  const work =
    isPupil && game.status !== "waiting"
      ? `: ${counted(sitter.refusals, "refusal")}, ${counted(player.hints, "hint")}`
      : "";
  const action = await choose(
    place.name,
    `${tableName(table)}${work}.`,
    tools.filter(([isOffered]) => isOffered).map(([, label, tool]) => [label, tool]),
  );
  await action?.();
}
