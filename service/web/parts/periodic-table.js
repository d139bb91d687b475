import { h } from "../lib/dom.js";
import { ask } from "./dialog.js";
import { elements } from "./elements.js";
import { errorLine, field, form, submitButton, VERBATIM } from "./form.js";
import { tileButton } from "./tile.js";

/** Each unbroken run of the table: its first atomic number, and that element's row and column. */
const RUNS = [
  [1, 1, 1],
  [2, 1, 18],
  [3, 2, 1],
  [5, 2, 13],
  [11, 3, 1],
  [13, 3, 13],
  [19, 4, 1],
  [37, 5, 1],
  [55, 6, 1],
  [57, 9, 3],
  [72, 6, 4],
  [87, 7, 1],
  [89, 10, 3],
  [104, 7, 4],
];

/** @param {(symbol: string) => void} choose */
function periodicTable(choose) {
  const cells = [...elements.values()].map(({ symbol, number, name }) => {
    const [first, row, column] = RUNS.filter(([start]) => start <= number).pop() ?? RUNS[0];
    const cell = tileButton(symbol, {}, { title: name, onclick: () => choose(symbol) });
    cell.style.setProperty("--place", `${row} / ${column + number - first}`);
    return cell;
  });
  return h("div", { class: "periodic-table" }, cells);
}

/** @param {(symbol: string) => void} choose */
function typedElement(choose) {
  // On a touch screen the keyboard would rise and cover the table.
  const input = h("input", { ...VERBATIM, autofocus: matchMedia("(pointer: fine)").matches });
  const error = errorLine(input);
  const submit = () => {
    const text = input.value.trim().toLowerCase();
    const found = [...elements.values()].find(
      ({ symbol, name }) => text === symbol.toLowerCase() || text === name,
    );
    if (found) choose(found.symbol);
    else error.textContent = "No element has this symbol or name.";
  };
  const controls = [field("Symbol or name", input), submitButton("Choose")];
  return form(submit, { class: "stack" }, h("div", { class: "joined" }, controls), error);
}

/** @param {string} title @returns {Promise<string | null>} */
export const chooseElement = (title) =>
  ask(title, (answer) => [typedElement(answer), periodicTable(answer)], { wide: true });
