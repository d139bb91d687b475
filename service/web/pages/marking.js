// Marks a teacher's sheet of names and pupils' formulas.

import { markedSheet, markSheet } from "../api/client.js";
import { announce, button, h, refill, saveFile, setTitle } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { errorLine, field, form, guarded, submitButton, VERBATIM } from "../parts/form.js";
import { typeset } from "../parts/verdict.js";

/** @import { SheetBody, SheetRequest, SheetRow } from "../api/types.js" */

const EXAMPLE = "Pupil,Name,Formula\nAda,sodium oxide,NaO2\nBen,calcium hydroxide,Ca(OH)2";
const TONES = { right: "known", wrong: "rejected", unmarked: "hypothetical" };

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

/** @param {SheetRow} row @param {number} place @param {SheetRow[]} rows */
function line({ cells, mark }, place, rows) {
  const own = cells.map((cell) => h(mark ? "td" : "th", {}, h("bdi", {}, cell)));
  if (!mark) {
    const headings = ["Mark", "Right formula", "Why"].map((text) => h("th", {}, text));
    return h("tr", {}, own, rows[place + 1]?.mark ? headings : h("td", { colspan: 3 }));
  }
  const { outcome, why, right_form: rightForm } = mark;
  const badge = h("span", { class: "status", "data-status": TONES[outcome] }, capitalised(outcome));
  const remarks = [rightForm && typeset(rightForm), h("span", { class: "why" }, why)];
  const added = remarks.map((remark) => h("td", {}, outcome !== "right" && remark));
  return h("tr", {}, own, h("td", {}, badge), added);
}

/** @param {SheetBody} sheet */
const tally = ({ rows }) =>
  Object.keys(TONES)
    .map((outcome) => [rows.filter(({ mark }) => mark?.outcome === outcome).length, outcome])
    .filter(([count]) => count)
    .map((words) => words.join(" "))
    .join(", ");

export function markingPage() {
  setTitle("Mark a list");
  const text = h("textarea", { ...VERBATIM, rows: 6, placeholder: EXAMPLE });
  const file = h("input", { type: "file", accept: ".csv,.tsv,.txt,text/*" });
  const [names, formulas] = [h("input", VERBATIM), h("input", VERBATIM)];
  const [error, results] = [errorLine(), h("section", { class: "stack", "aria-label": "Marks" })];
  text.addEventListener("input", () => {
    file.value = "";
  });

  async function submit() {
    refill(results);
    const chosen = file.files?.[0];
    /** @type {SheetRequest} */
    const request = {
      ...(chosen ? { file: await inBase64(chosen) } : { text: text.value }),
      name_column: names.value.trim() || null,
      formula_column: formulas.value.trim() || null,
    };
    const sheet = await markSheet(request);
    const download = guarded(error, async () => saveFile("marked.csv", await markedSheet(request)));
    refill(
      results,
      h(
        "div",
        { class: "spread" },
        h("h2", {}, tally(sheet)),
        h(
          "p",
          { class: "row screen-only" },
          button("Print", () => print()),
          button("Download CSV", download),
        ),
      ),
      h(
        "div",
        { class: "card marks", tabindex: 0 },
        h("table", { class: "data" }, h("tbody", {}, sheet.rows.map(line))),
      ),
    );
    announce(tally(sheet));
    results.scrollIntoView();
  }

  return h(
    "div",
    { class: "page stack" },
    h("h1", {}, "Mark a list"),
    form(
      guarded(error, submit),
      { class: "card stack marking" },
      h(
        "p",
        {},
        "Give a column of substances' names and one of pupils' formulas. Other columns come back as they are, and nothing is kept.",
      ),
      field("Paste from a spreadsheet", text),
      field("Or choose a CSV file", file),
      h(
        "details",
        {},
        h("summary", {}, "Choose the columns by their headings"),
        h("div", { class: "row" }, field("Names", names), field("Formulas", formulas)),
      ),
      error,
      h("p", {}, submitButton("Mark")),
    ),
    results,
  );
}
