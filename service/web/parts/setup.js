// The form that sets up a new game.

import { createGame } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { capitalised, KINDS } from "../lib/words.js";
import { ownName, rememberName, sitDown } from "../table/seats.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  guarded,
  nameInput,
  showAtField,
  submitButton,
} from "./form.js";
import { tableOptions } from "./options.js";

/** @import { GameKind, Level, Rules } from "../api/types.js" */

const FEWEST_SEATS = 2;
const MOST_SEATS = 4;

/** One seat, which keeps what was typed and chosen as the kind of game changes. */
class SeatRow {
  element = h("div", { class: "seat" });
  #who = h("select", { onchange: () => this.#choose() });
  #chosen = "";

  /** @param {number} place @param {string[]} bots */
  constructor(place, bots) {
    this.place = place;
    this.bots = bots;
    this.title = `Player ${place + 1}`;
    this.name = nameInput((place === 0 && ownName()) || this.title);
  }

  /** @param {GameKind} kind */
  suit(kind) {
    const isShared = kind === "pass_and_play";
    const options = [
      (isShared || this.place === 0) && new Option(isShared ? "Person" : "Me", "person"),
      kind === "online" && new Option("Open seat", "open"),
      ...this.bots.map(
        (level) => kind !== "solitaire" && new Option(`${capitalised(level)} bot`, level),
      ),
    ];
    refill(this.#who, options);
    for (const option of this.#who.options) {
      if (option.value === this.#chosen) option.selected = true;
    }
    refill(
      this.element,
      kind !== "solitaire" && field(this.title, this.#who),
      field(isShared ? `${this.title}'s name` : "Your name", this.name),
    );
    this.#showName();
  }

  /** @returns {{name: string} | {bot: Level} | {open: true}} */
  get sitter() {
    const who = this.#who.value;
    if (who === "person") return { name: this.name.value };
    return who === "open" ? { open: true } : { bot: /** @type {Level} */ (who) };
  }

  #choose() {
    this.#chosen = this.#who.value;
    this.#showName();
  }

  #showName() {
    this.name.disabled = this.#who.value !== "person";
    this.name.parentElement?.toggleAttribute("hidden", this.name.disabled);
  }
}

/** @param {() => GameKind} kind @param {string[]} bots */
function seatList(kind, bots) {
  const rows = Array.from({ length: MOST_SEATS }, (_, place) => new SeatRow(place, bots));
  const element = h("div", { class: "stack" });
  let count = FEWEST_SEATS;
  const inUse = () => rows.slice(0, kind() === "solitaire" ? 1 : count);

  /** @param {number} [added] */
  function draw(added = 0) {
    count += added;
    for (const row of rows) row.suit(kind());
    const buttons = [
      count < MOST_SEATS && button("Add a player", () => draw(1), { "data-key": "add" }),
      count > FEWEST_SEATS &&
        button(`Remove player ${count}`, () => draw(-1), { "data-key": "remove" }),
    ];
    refill(
      element,
      inUse().map((row) => row.element),
      kind() !== "solitaire" && h("div", { class: "row" }, buttons),
    );
  }

  return { element, draw, sitters: () => inUse().map((row) => row.sitter) };
}

/** @param {Rules} rules @param {AbortSignal} signal */
export function setupForm(rules, signal) {
  const kinds = choiceGroup("Kind of game", "radio", Object.entries(KINDS));
  const kind = () => /** @type {GameKind} */ (kinds.values()[0]);
  const seats = seatList(kind, rules.bots);
  const options = tableOptions(rules);

  function drawSeats() {
    seats.draw();
    options.setAlone(kind() === "solitaire");
  }
  kinds.element.addEventListener("change", drawSeats);
  drawSeats();

  /** By the field of the request that a problem names. @type {Record<string, HTMLElement>} */
  const errors = { players: errorLine(seats.element), ...options.errors };
  const otherError = errorLine();

  async function start() {
    const players = seats.sitters();
    const admission = await createGame({ kind: kind(), players, ...options.values() });
    if ("name" in players[0]) rememberName(players[0].name);
    sitDown(admission, signal);
  }

  return h(
    "details",
    // On a phone the form would be half of the front page.
    { class: "card setup", open: matchMedia("(min-width: 52rem)").matches },
    h(
      "summary",
      {},
      h("h2", {}, "New game"),
      h("small", {}, "Alone, with friends or online, by your own rules."),
    ),
    form(
      guarded(otherError, () => showAtField(errors, otherError, start)),
      { class: "stack" },
      kinds.element,
      seats.element,
      errors.players,
      options.element,
      submitButton("Start the game"),
      otherError,
    ),
  );
}
