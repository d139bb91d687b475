// Marks a teacher's sheet of questions and pupils' answers.

import { ApiError, markedSheet, markSheet, proposeLayout } from "../api/client.js";
import { announce, button, focusOn, h, refill, saveFile, setTitle } from "../lib/dom.js";
import { load, save } from "../lib/storage.js";
import { confirmation, encodingChoice, sourceChoices } from "../marking/choices.js";
import { markedTables, tally } from "../marking/marks.js";
import { errorLine, field, form, guarded, submitButton, VERBATIM } from "../parts/form.js";

/** @import { SheetBody, SheetRequest } from "../api/types.js" */
/** @import { Child } from "../lib/dom.js" */
/** @typedef {{request: SheetRequest, name: string, sheet: SheetBody}} Marked */

const EXAMPLE = "Pupil,Substance,Formula\nAda,sodium oxide,NaO2\nBen,calcium hydroxide,Ca(OH)2";
const FILES = ".csv,.tsv,.txt,.xlsx,.ods,text/*";

/** It holds pupils' names, so it is kept only while this tab is open. @param {Marked | null} marked */
const keep = (marked) => save("marked", marked, "sessionStorage");

/** The server decodes a file, as it does for the command line. @param {File} file */
const inBase64 = (file) =>
  /** @type {Promise<string>} */ (
    new Promise((resolve, reject) => {
      const reader = new FileReader();
      reader.onload = () => resolve(String(reader.result).replace(/^.*,|^data:$/, ""));
      reader.onerror = () => reject(reader.error);
      reader.readAsDataURL(file);
    })
  );

export function markingPage() {
  setTitle("Mark a list");
  /** @type {Marked | null} */
  const kept = load("marked", "sessionStorage");
  let name = kept?.name ?? "";
  const text = h("textarea", { ...VERBATIM, rows: 6, placeholder: EXAMPLE }, kept?.request.text);
  const file = h("input", { type: "file", accept: FILES });
  const [error, results] = [errorLine(), h("section", { class: "stack", "aria-label": "Marks" })];
  const progress = h("p", { class: "notice screen-only", role: "status" });
  text.addEventListener("input", () => {
    file.value = "";
  });

  /** Runs one request at a time, and shows what comes of it. */
  const run = guarded(error, async (/** @type {() => Promise<Child | undefined>} */ step) => {
    progress.textContent = "Working…";
    try {
      const shown = await step().finally(() => progress.replaceChildren());
      if (!shown) return;
      refill(results, shown);
      focusOn(results);
      results.scrollIntoView();
    } catch (fault) {
      progress.scrollIntoView({ block: "center" });
      throw fault;
    }
  });

  /**
   * The marks if the headings decide, and else the sheet to confirm.
   * @param {SheetRequest} request
   * @returns {Promise<Child>}
   */
  async function read(request, alwaysAsk = false) {
    const change = (/** @type {SheetRequest} */ more) =>
      run(() => read({ ...request, ...more }, alwaysAsk));
    try {
      const proposal = await proposeLayout(request);
      if (proposal.basis !== "contents" && !alwaysAsk) return await mark(request);
      const confirm = (/** @type {SheetRequest} */ more) =>
        run(() => mark({ ...request, ...more }));
      return confirmation(proposal, request, change, confirm);
    } catch (fault) {
      if (!(fault instanceof ApiError && fault.problem.field === "encoding")) throw fault;
      const notice = h("p", { class: "notice", role: "alert" }, fault.message);
      return h("div", { class: "card stack" }, notice, encodingChoice(request.encoding, change));
    }
  }

  /** @param {SheetRequest} request */
  async function mark(request) {
    const marked = { request, name, sheet: await markSheet(request) };
    keep(marked);
    announce(tally(marked.sheet));
    return view(marked);
  }

  /** @param {Marked} marked @returns {Child} */
  function view({ request, sheet }) {
    const download = async () => {
      saveFile(`${name ? `${name} ` : ""}marked.${sheet.file_kind}`, await markedSheet(request));
      return undefined;
    };
    const change = (/** @type {SheetRequest} */ more) => run(() => read({ ...request, ...more }));
    const actions = h(
      "p",
      { class: "row screen-only" },
      button(`Download ${sheet.file_kind.toUpperCase()}`, () => run(download)),
      button("Print", () => print()),
      button("Change columns", () => run(() => read(request, true))),
      button("Clear", clear),
    );
    return [
      h("div", { class: "spread" }, h("h2", {}, name && `${name}: `, tally(sheet)), actions),
      h("p", { class: "quiet" }, sheet.description),
      h("div", { class: "sheet-choices screen-only" }, sourceChoices(sheet, request, change)),
      markedTables(sheet),
    ];
  }

  function clear() {
    keep(null);
    refill(results);
    text.value = file.value = "";
    text.focus();
  }

  async function submit() {
    keep(null);
    refill(results);
    const chosen = file.files?.[0];
    name = chosen?.name.replace(/\.\w+$/, "") ?? "";
    return read(chosen ? { file: await inBase64(chosen) } : { text: text.value });
  }

  if (kept) refill(results, view(kept));
  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, "Mark a list"),
    form(
      () => run(submit),
      { class: "card stack marking screen-only" },
      h(
        "p",
        {},
        "Give a column of substances' names and one of formulas, or a form's export with a question in each heading. The server keeps nothing.",
      ),
      field("Paste from a spreadsheet", text),
      field("Or choose a CSV, .xlsx or .ods file", file),
      h("p", {}, submitButton("Mark")),
    ),
    progress,
    error,
    results,
  );
}
