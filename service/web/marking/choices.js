// The controls by which a teacher confirms or changes how a sheet is read.

import { h } from "../lib/dom.js";
import { field, form, submitButton } from "../parts/form.js";

/** @import { ProposalBody, SheetBody, SheetRequest } from "../api/types.js" */
/** @typedef {(change: Partial<SheetRequest>) => unknown} Change */

const ENCODINGS = {
  "utf-8": "Unicode (UTF-8)",
  "windows-1252": "Western European",
  "windows-1250": "Central European",
  "windows-1257": "Baltic",
  "windows-1251": "Cyrillic",
  "windows-1253": "Greek",
  "windows-1254": "Turkish",
  "windows-1255": "Hebrew",
  "windows-1256": "Arabic",
  "windows-1258": "Vietnamese",
  "mac-roman": "An old Mac's",
  "utf-16-le": "Unicode (UTF-16)",
  gb18030: "Simplified Chinese",
  big5: "Traditional Chinese",
  cp932: "Japanese",
  cp949: "Korean",
};
const ANSWERS = { formulas: "the formulas", names: "the names" };
const SUBJECTS = {
  substances: "any formula: Na, O₂",
  ions: "its ion: Na⁺",
  symbols: "its symbol: Na, O",
  structures: "its structure: CH₃CH₂OH",
};

/**
 * @param {(string | number)[][]} options Each is a value and its label.
 * @param {unknown} chosen
 */
const select = (options, chosen) =>
  h(
    "select",
    {},
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );

/** @param {number} column @returns {string} */
const letter = (column) =>
  (column < 26 ? "" : letter(Math.floor(column / 26) - 1)) +
  String.fromCharCode(65 + (column % 26));

/** @param {string | null | undefined} chosen @param {Change} change */
export function encodingChoice(chosen, change) {
  const named = Object.entries(ENCODINGS).map(([name, label]) => [
    name,
    label.includes("(") ? label : `${label} (${name})`,
  ]);
  const isListed = Boolean(chosen && chosen in ENCODINGS);
  const control = select([...(isListed ? [] : [["", chosen ?? "Choose…"]]), ...named], chosen);
  control.addEventListener("change", () => change({ encoding: control.value || null }));
  return field("The file's encoding", control);
}

/**
 * The encoding or the tab, where there is a choice.
 * @param {ProposalBody | SheetBody} sheet @param {SheetRequest} request @param {Change} change
 */
export function sourceChoices(sheet, request, change) {
  const tabs = select(
    sheet.tabs.map((tab) => [tab, tab]),
    sheet.tab,
  );
  // Another tab has its own columns.
  const afresh = { name_column: null, formula_column: null, header_row: null };
  tabs.addEventListener("change", () =>
    change({ tab: tabs.value, ...afresh, answers: null, subject: null }),
  );
  const isInDoubt = request.encoding || sheet.encoding?.startsWith("utf") === false;
  return [
    sheet.tabs.length > 1 && field("Tab", tabs),
    isInDoubt && encodingChoice(sheet.encoding, change),
  ];
}

/**
 * The top of the sheet with its proposed columns, to be confirmed.
 * @param {ProposalBody} proposal @param {SheetRequest} request
 * @param {Change} change Asks for a new proposal.
 * @param {Change} confirm Marks the sheet.
 */
export function confirmation(proposal, request, change, confirm) {
  const { rows, kind, answer_columns: marked } = proposal;
  const isOnePair = kind === "table" && marked.length === 1;
  const places = rows[0]?.cells.map((_, column) => column) ?? [];
  const columns = places.map((column) => {
    const texts = rows
      .filter(({ number }) => number >= proposal.header_row)
      .map(({ cells }) => cells[column]);
    return [
      column,
      `${letter(column)}: ${texts.filter(Boolean).slice(0, 2).join(", ")}`.slice(0, 50),
    ];
  });
  if (!isOnePair) columns.unshift(["", "as proposed above"]);
  const [names, formulas] = [proposal.name_column, proposal.formula_column].map((column) =>
    select(columns, isOnePair ? column : ""),
  );
  const header = select(
    [[0, "there are none"], ...rows.map(({ number }) => [number, `row ${number}`])],
    proposal.header_row,
  );
  const answers = select(Object.entries(ANSWERS), proposal.answers);
  const subject = select(Object.entries(SUBJECTS), proposal.subject);
  const index = (/** @type {HTMLSelectElement} */ { value }) => (value ? Number(value) : null);
  /** Several columns may each have their own, which only a change overrides. */
  const changed = (/** @type {HTMLSelectElement} */ { value }, /** @type {string} */ proposed) =>
    isOnePair || value !== proposed ? value : undefined;
  const stated = () =>
    /** @type {Partial<SheetRequest>} */ ({
      name_column: index(names),
      formula_column: index(formulas),
      header_row: index(header),
      answers: changed(answers, proposal.answers) ?? request.answers,
      subject: changed(subject, proposal.subject) ?? request.subject,
    });

  const shown = h("div", {
    class: "sheet-preview",
    tabindex: 0,
    role: "group",
    "aria-label": "The sheet",
  });
  function show() {
    const used = formulas.value ? [index(names), index(formulas)] : marked;
    const cell = (/** @type {string} */ text, /** @type {number} */ column, isAnswer = true) =>
      h("td", { "data-used": String(isAnswer && used.includes(column)) }, h("bdi", {}, text));
    const line = (/** @type {ProposalBody["rows"][number]} */ { number, cells }) =>
      h(
        "tr",
        {},
        h("th", { scope: "row" }, number),
        cells.map((text, column) => cell(text, column, number > Number(header.value))),
      );
    const letters = places.map((column) => h("th", { scope: "col" }, letter(column)));
    shown.replaceChildren(
      h(
        "table",
        { class: "data" },
        h("thead", {}, h("tr", {}, h("th", { scope: "col" }, "Row"), letters)),
        h("tbody", {}, rows.map(line)),
      ),
    );
  }
  show();
  for (const control of [names, formulas, header]) control.addEventListener("change", show);

  return form(
    () => confirm(stated()),
    { class: "card stack", "aria-label": "Columns" },
    h("h2", {}, "Are these the right columns?"),
    h("p", { class: proposal.doubt ? "notice" : "quiet" }, proposal.doubt ?? proposal.description),
    shown,
    h(
      "div",
      { class: "sheet-choices" },
      field("Substances' names", names),
      field("Formulas", formulas),
      field("Headings", header),
      field("Pupils wrote", answers),
      field("A name asks for", subject),
      sourceChoices(proposal, request, change),
    ),
    h("p", {}, submitButton("Mark these columns")),
  );
}
