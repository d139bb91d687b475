// A box to print, made from the tile set in use.

import { readRules } from "../api/client.js";
import { boardSheets } from "../box/board.js";
import { boxChoices } from "../box/choices.js";
import { cardSheets, rulesSheet, scoreSheet } from "../box/papers.js";
import { tileSheets } from "../box/tiles.js";
import { button, h, refill, setTitle } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { choiceGroup, errorLine, messageOf } from "../parts/form.js";

/** @import { Rules, WordList } from "../api/types.js" */
/** @typedef {{rules: Rules, list: WordList, title: string}} Contents */

/** @type {Record<string, {title: string, sheets: (contents: Contents) => HTMLElement[]}>} */
const PARTS = {
  board: { title: "Board", sheets: ({ rules }) => boardSheets(rules) },
  tiles: { title: "Tiles", sheets: ({ rules, title }) => tileSheets(rules, title) },
  card: { title: "Reference card", sheets: ({ rules }) => cardSheets(rules) },
  score: { title: "Score sheet", sheets: ({ rules }) => [scoreSheet(rules)] },
  rules: { title: "Rules", sheets: ({ rules, list }) => [rulesSheet(rules, list)] },
};

/** @param {import("../main.js").Visit} visit */
export async function boxPage({ rules, query, signal }) {
  setTitle("Print a box");
  const choices = boxChoices(rules, query);
  const asked = query.get("parts")?.split(",") ?? Object.keys(PARTS);
  const parts = choiceGroup("Parts to print", "checkbox", Object.entries(PARTS), asked);
  const inks = choiceGroup(
    "Ink",
    "radio",
    [
      ["black", { title: "Black and white" }],
      ["colour", { title: "Colour" }],
    ],
    [query.get("ink") === "colour" ? "colour" : "black"],
  );
  const [sheets, error] = [h("div", { class: "sheets" }), errorLine()];
  const printButton = button("Print", () => print(), { class: "button primary" });
  const retry = button("Try again", draw, { hidden: true });
  const scoreLink = h("a", {}, "keep the score");
  let latest = 0;

  async function draw() {
    const [turn, chosen, [ink]] = [++latest, choices.chosen(), inks.values()];
    printButton.disabled = true;
    const answer = await readRules(choices.ruleset()).catch(messageOf);
    if (turn !== latest || signal.aborted) return;
    // Sheets of the last choice must not be printed for this one.
    const hasFailed = typeof answer === "string";
    const made = hasFailed
      ? []
      : parts
          .values()
          .flatMap((part) =>
            PARTS[part].sheets({ rules: answer, list: chosen.list, title: choices.title() }),
          );
    error.textContent = hasFailed ? answer : "";
    retry.hidden = !hasFailed;
    refill(
      sheets,
      made.length || hasFailed ? made : h("p", { class: "empty" }, "Tick a part to print."),
    );
    sheets.dataset.ink = ink;
    printButton.textContent = made.length ? `Print ${counted(made.length, "sheet")}` : "Print";
    printButton.disabled = !made.length;
    scoreLink.href = `#/score?${new URLSearchParams(chosen)}`;
  }

  function choose() {
    const kept = { ...choices.chosen(), parts: parts.values().join(), ink: inks.values()[0] };
    history.replaceState(null, "", `#/box?${new URLSearchParams(kept)}`);
    draw();
  }

  await draw();
  return h(
    "div",
    { class: "page box" },
    h(
      "div",
      { class: "stack screen-only", onchange: choose },
      h("h1", {}, "Print a box"),
      h(
        "p",
        {},
        "One box serves a table of up to four, with no devices. If you have one, it can ",
        scoreLink,
        " and referee.",
      ),
      error,
      h("p", { class: "row" }, printButton, retry),
      h(
        "p",
        { class: "quiet" },
        `Every sheet fits both A4 and Letter: choose your paper when you print. Print upright, on one
        side, at 100%. Squares and tiles are then 22 mm, and the board is 33 cm wide.`,
      ),
      choices.tiles,
      choices.lists,
      parts.element,
      inks.element,
    ),
    sheets,
  );
}
