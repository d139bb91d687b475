// Asks for the tiles that are left, which the referee needs for the final scores.

import { button, h } from "../lib/dom.js";
import { ask } from "../parts/dialog.js";
import { elements, WILD } from "../parts/elements.js";
import {
  choiceGroup,
  errorLine,
  field,
  form,
  guarded,
  submitButton,
  VERBATIM,
} from "../parts/form.js";
import { tileButton } from "../parts/tile.js";

/** @import { Rules } from "../api/types.js" */

/**
 * The symbols in a box. "NaClO" is parted at its capitals, and "na cl o" at its spaces. Whatever
 * is no symbol stays whole, so that the referee can name it.
 * @param {HTMLInputElement} input
 */
const facesIn = ({ value }) =>
  (value.match(/[^\s,]+/g) ?? []).flatMap((word) => {
    const parts = word.split(/(?=[A-Z?])/);
    return parts.every((part) => part === WILD || elements.has(part)) ? parts : word;
  });

/** @param {import("./keeper.js").Keeper} keeper @param {Rules} rules */
export function askLeftovers(keeper, rules) {
  const { players, bag } = keeper.sheet;
  const { racks = [], bag_is_empty: isEmpty = bag === 0 } = keeper.undoneEnd ?? {};
  const inputs = players.map((_, seat) =>
    h("input", { ...VERBATIM, maxlength: 40, value: racks[seat]?.join(" ") }),
  );
  const whose = h("p", { class: "quiet" });
  let current = inputs[0];

  /** @param {HTMLInputElement} input */
  function aim(input) {
    current = input;
    for (const each of inputs) each.classList.toggle("aimed", each === input);
    whose.textContent = `Tap or type the tiles of ${players[inputs.indexOf(input)].name}.`;
  }
  for (const input of inputs) {
    input.addEventListener("focus", () => aim(input));
    // On a touch screen the keyboard would rise and cover the tiles.
    if (matchMedia("(pointer: coarse)").matches) input.inputMode = "none";
  }
  inputs[0].autofocus = true;
  aim(current);

  /** @param {string[]} faces */
  function write(faces) {
    current.value = faces.join(" ");
  }
  // A keyboard types them, so they are no stops for the Tab key.
  const tiles = rules.tiles.map(({ symbol, points }) =>
    tileButton(
      symbol,
      { points },
      { tabindex: -1, onclick: () => write([...facesIn(current), symbol]) },
    ),
  );
  const takeBack = button("Take one back", () => write(facesIn(current).slice(0, -1)), {
    tabindex: -1,
  });
  const description = "Whoever laid their last tile then has nothing to enter.";
  const empty = choiceGroup(
    "The bag",
    "checkbox",
    [["empty", { title: "The bag is empty", description }]],
    isEmpty ? ["empty"] : [],
  );
  const error = errorLine();

  return ask("Tiles left over", (/** @type {(isDone: true) => void} */ answer) =>
    form(
      guarded(error, async () => {
        const end = { racks: inputs.map(facesIn), bag_is_empty: empty.values().length > 0 };
        if (end.racks.some((rack) => rack.length > rules.rack_size)) {
          error.textContent = `A rack holds at most ${rules.rack_size} tiles.`;
          return;
        }
        await keeper.become({ ...keeper.kept, end });
        answer(true);
      }),
      { class: "stack leftovers" },
      h(
        "div",
        { class: "seat" },
        inputs.map((input, seat) => field(`${players[seat].name}'s tiles`, input)),
      ),
      whose,
      h("div", { class: "palette" }, tiles),
      empty.element,
      error,
      h("p", { class: "spread" }, takeBack, submitButton("Add up")),
    ),
  );
}
