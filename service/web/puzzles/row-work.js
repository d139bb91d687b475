// Make it: tiles are tapped from stacks into one row, or typed as a formula.

import { h, refill } from "../lib/dom.js";
import { field, VERBATIM } from "../parts/form.js";
import { tile, tileButton } from "../parts/tile.js";
import { centreOf } from "../table/squares.js";
import { isForBoard, LONGEST_TEXT } from "../table/typing.js";
import { Row, tally } from "./row.js";

const HOW = "Tap a tile for each atom, in order. Tap one up here to take it back.";

/**
 * Tiles shrink as they grow in number, so that the tray never grows and moves the stacks.
 * @param {string[]} faces
 */
const trayClass = ({ length }) =>
  length > 24 ? "tray packed" : length > 14 ? "tray full" : "tray";

/** The row, with a single stop for the Tab key. @param {Row} row */
function tray(row) {
  const tiles = h("div", {
    role: "toolbar",
    "aria-label": "Your row: press a tile to take it back",
  });
  const count = h("p", { class: "quiet tally" });
  tiles.addEventListener("keydown", ({ key, target }) => {
    if (!(target instanceof Element)) return;
    const next = { ArrowLeft: target.previousSibling, ArrowRight: target.nextSibling }[key];
    if (next instanceof HTMLElement) next.focus();
  });
  row.watch(() => {
    const { faces } = row;
    const wasLast = tiles.lastChild === document.activeElement;
    const buttons = faces.map((face, place) =>
      tileButton(
        face,
        {},
        {
          "data-key": `place-${place}`,
          tabindex: place === faces.length - 1 ? 0 : -1,
          onclick: () => row.backlog.add(() => row.takeBack(place)),
        },
      ),
    );
    tiles.className = faces.length ? trayClass(faces) : "tray bare";
    refill(tiles, faces.length ? buttons : h("p", {}, HOW));
    if (wasLast) buttons[buttons.length - 1]?.focus();
    count.textContent = tally(faces);
  });
  return h("div", { class: "surface" }, tiles, count);
}

/** All look equally tall, and are in the alphabet's order, so they give nothing away. @param {Row} row */
function stacks(row) {
  const faces = [...new Set(row.rack)].sort();
  const kind = faces.length > 7 ? "piles many" : "piles";
  return h(
    "div",
    { class: kind, role: "group", "aria-label": "Tiles to choose from" },
    faces.map((face) =>
      tileButton(face, {}, { onclick: () => row.backlog.add(() => row.add(face)) }),
    ),
  );
}

/**
 * @param {import("./solver.js").Solving} solving
 * @param {import("./solver.js").Setting} setting
 * @returns {import("./solver.js").Work}
 */
export function rowWork({ puzzle, rules }, { screen, laid, onChange, check, signal }) {
  const input = h("input", { ...VERBATIM, maxlength: LONGEST_TEXT, enterkeyhint: "go" });
  const kept = laid.placements.map(({ symbol }) => symbol);
  const row = new Row(puzzle.rack, kept, (spent) => {
    // Keys may have come since, while a tap waited its turn.
    if (input.value.startsWith(spent)) input.value = input.value.slice(spent.length);
  });
  const { backlog } = row;

  /** The row lies across the centre, as a game's first play would. */
  function current() {
    const { faces } = row;
    const centre = centreOf(rules.board_size);
    const first = Math.max(0, centre.col - Math.floor(faces.length / 2));
    const placements = faces.map((symbol, place) => ({
      row: centre.row,
      col: first + place,
      symbol,
      wild: false,
    }));
    return { placements, charges: [] };
  }

  /** Keys that wait for the server go to it together. */
  const read = () => input.value !== row.text && row.type(input.value);
  input.addEventListener("input", () => backlog.endsWith(read) || backlog.add(read));
  row.watch(() => onChange(current()));

  /** @param {KeyboardEvent} event */
  function takeKey(event) {
    const { key, target } = event;
    if (!(target instanceof Element) || !screen.isConnected) return;
    // The key then lands in the box, so typing needs no click first.
    if (/^[\w([]$/.test(key) && isForBoard(event)) return input.focus();
    if (!target.contains(screen) && !screen.contains(target)) return;
    if (key === "Enter" && !target.matches("button")) backlog.add(check);
    else if (key === "Escape") backlog.add(() => row.clear());
    else if (key === "Backspace" && (target !== input || !input.value))
      backlog.add(() => row.takeBack());
    else return;
    event.preventDefault();
  }
  addEventListener("keydown", takeKey, { signal });

  return {
    surface: tray(row),
    tools: [stacks(row), field("Or type the formula", input)],
    remarks: row.remarks,
    backlog,
    laid: current,
    isReady() {
      if (!row.isUnread) return row.isReady();
      // The network lost the text, so it is laid again before it is checked.
      backlog.add(() => row.type(row.text).then(() => row.isUnread || check()));
      return false;
    },
    clear: () => row.clear(),
    solved({ placements }) {
      const faces = placements.map(({ symbol }) => symbol);
      const attributes = { class: trayClass(faces), role: "img", "aria-label": faces.join(" ") };
      return h(
        "div",
        { class: "surface" },
        h("div", attributes, ...faces.map((face) => tile(face))),
        h("p", { class: "quiet tally" }, tally(faces)),
      );
    },
  };
}
