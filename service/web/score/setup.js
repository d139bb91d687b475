// The form that starts a score sheet.

import { keepScore } from "../api/box.js";
import { boxChoices } from "../box/choices.js";
import { h } from "../lib/dom.js";
import { revisit } from "../lib/links.js";
import { MODES } from "../lib/words.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  guarded,
  nameInput,
  showAtField,
  submitButton,
} from "../parts/form.js";
import { keepGame } from "./keeper.js";

/** @import { Mode, Variant } from "../api/types.js" */

const PLAYERS = 4;
/** The others bring their own tiles, a clock or hints. */
const VARIANTS = ["ions", "biology"];

/** @param {import("../main.js").Visit} visit */
export function scoreSetup({ rules, query, signal }) {
  const names = Array.from({ length: PLAYERS }, () =>
    Object.assign(nameInput(""), { required: false }),
  );
  const seats = h(
    "fieldset",
    {},
    h("legend", {}, "Names, in the order of play. One alone plays Solitaire."),
    h(
      "div",
      { class: "seat" },
      names.map((name, place) => field(`Player ${place + 1}`, name)),
    ),
  );
  const box = boxChoices(rules, query);
  const modes = choiceGroup("Mode", "radio", Object.entries(MODES));
  const variants = choiceGroup(
    "Variants",
    "checkbox",
    rules.variants.filter(({ name }) => VARIANTS.includes(name)).map((each) => [each.name, each]),
  );
  const mode = () => /** @type {Mode} */ (modes.values()[0]);
  modes.element.addEventListener("change", () => {
    box.lists.hidden = mode() !== "standard";
  });
  const [nameError, otherError] = [errorLine(seats), errorLine()];

  async function start() {
    const players = names.map(({ value }) => value.trim()).filter(Boolean);
    if (!players.length) {
      nameError.textContent = "Type at least one name.";
      return names[0].focus();
    }
    const ruleset = box.ruleset();
    const kept = {
      ...ruleset,
      mode: mode(),
      variants: [...ruleset.variants, .../** @type {Variant[]} */ (variants.values())],
      word_list: box.lists.hidden ? "all" : ruleset.word_list,
      players,
      turns: [],
    };
    await keepScore(kept);
    if (signal.aborted) return;
    keepGame(kept);
    revisit();
  }

  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, "Keep the score"),
    h(
      "p",
      {},
      "Play on a real board, and copy each play here. The referee rules on it and adds it up. No board yet? ",
      h("a", { href: "#/box" }, "Print a box"),
      ".",
    ),
    form(
      guarded(otherError, () => showAtField({ players: nameError }, otherError, start)),
      { class: "card stack" },
      seats,
      nameError,
      box.tiles,
      modes.element,
      box.lists,
      variants.element,
      submitButton("Start the score sheet"),
      otherError,
    ),
  );
}
