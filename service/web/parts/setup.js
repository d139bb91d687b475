// The form that sets up a new game.

import { ApiError, createGame } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { CHALLENGES, capitalised, KINDS, MODES } from "../lib/words.js";
import { ownName, rememberName, sitDown } from "../table/seats.js";
import { choiceGroup, errorLine, field, form, guarded, nameInput, submitButton } from "./form.js";

/** @import { ChallengeRule, GameKind, Mode, Rules, Sitter } from "../api/types.js" */

const MOST_SEATS = 4;

/** @param {number} place @param {GameKind} kind @param {string[]} bots */
function seatRow(place, kind, bots) {
  const title = `Player ${place + 1}`;
  const name = nameInput((place === 0 && ownName()) || title);
  const nameField = field(kind === "pass_and_play" ? `${title}'s name` : "Your name", name);
  const who = h(
    "select",
    { onchange: showName },
    kind === "pass_and_play" && new Option("Person", "person"),
    kind !== "pass_and_play" && place === 0 && new Option("Me", "person"),
    kind === "online" && new Option("Open seat", "open"),
    bots.map((level) => new Option(`${capitalised(level)} bot`, level)),
  );
  function showName() {
    nameField.hidden = name.disabled = who.value !== "person";
  }
  showName();
  return {
    element: h("div", { class: "seat" }, kind !== "solitaire" && field(title, who), nameField),
    /** @returns {Sitter} */
    sitter() {
      if (who.value === "person") return { name: name.value };
      return who.value === "open" ? { open: true } : { bot: who.value };
    },
  };
}

/** @param {GameKind} kind @param {string[]} bots */
function seatList(kind, bots) {
  const fewest = kind === "solitaire" ? 1 : 2;
  const rows = Array.from({ length: fewest }, (_, place) => seatRow(place, kind, bots));
  const element = h("div", { class: "stack" });
  const add = () => draw(rows.push(seatRow(rows.length, kind, bots)));
  const remove = () => draw(rows.length - 1);

  /** @param {number} count */
  function draw(count) {
    rows.length = count;
    const buttons = [
      count < MOST_SEATS && button("Add a player", add, { "data-key": "add" }),
      count > fewest && button(`Remove player ${count}`, remove, { "data-key": "remove" }),
    ];
    refill(
      element,
      rows.map((row) => row.element),
      kind !== "solitaire" && h("div", { class: "row" }, buttons),
    );
  }

  draw(fewest);
  return { element, sitters: () => rows.map((row) => row.sitter()) };
}

/** @param {Rules} rules */
export function setupForm(rules) {
  const kinds = choiceGroup("Kind of game", "radio", Object.entries(KINDS));
  const modes = choiceGroup("Mode", "radio", Object.entries(MODES));
  const variants = choiceGroup(
    "Variants",
    "checkbox",
    rules.variants.map((variant) => [variant.name, variant]),
  );
  const challenges = choiceGroup("Challenges", "radio", Object.entries(CHALLENGES));
  const seed = h("input", { type: "number", min: 0, max: 1e15, inputmode: "numeric" });
  const kind = () => /** @type {GameKind} */ (kinds.values()[0]);
  const seatBox = h("div");
  let seats = seatList(kind(), rules.bots);

  function drawSeats() {
    refill(seatBox, seats.element);
    challenges.element.hidden = kind() === "solitaire";
  }
  kinds.element.addEventListener("change", () => {
    seats = seatList(kind(), rules.bots);
    drawSeats();
  });
  drawSeats();

  /** By the field of the request that a problem names. @type {Record<string, HTMLElement>} */
  const errors = { players: errorLine(seatBox), variants: errorLine(variants.element) };
  const otherError = errorLine();

  async function start() {
    for (const line of Object.values(errors)) line.textContent = "";
    const players = seats.sitters();
    try {
      const admission = await createGame({
        kind: kind(),
        players,
        mode: /** @type {Mode} */ (modes.values()[0]),
        variants: variants.values(),
        challenge: challenges.element.hidden
          ? "none"
          : /** @type {ChallengeRule} */ (challenges.values()[0]),
        seed: seed.value ? seed.valueAsNumber : null,
      });
      if ("name" in players[0]) rememberName(players[0].name);
      sitDown(admission);
    } catch (error) {
      if (!(error instanceof ApiError)) throw error;
      const line = errors[error.problem.field?.split("[")[0] ?? ""] ?? otherError;
      line.textContent = error.message;
      line.closest("details")?.setAttribute("open", "");
      line.scrollIntoView({ block: "nearest" });
    }
  }

  return form(
    guarded(otherError, start),
    { class: "card stack setup" },
    h("h2", {}, "New game"),
    kinds.element,
    seatBox,
    errors.players,
    modes.element,
    h(
      "details",
      {},
      h("summary", {}, "Variants and options"),
      h(
        "div",
        { class: "stack" },
        variants.element,
        errors.variants,
        challenges.element,
        field("Deal number (optional: tables with the same number start alike)", seed),
      ),
    ),
    submitButton("Start the game"),
    otherError,
  );
}
