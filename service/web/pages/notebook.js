import { readNotebook, urls } from "../api/client.js";
import { button, h, linkButton, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { notebookCards, notebookTally } from "../parts/notebook.js";

const DOWNLOADS = { html: "Web page", csv: "Spreadsheet", sdf: "Structures", json: "Data" };

/** @param {import("../main.js").Visit} visit */
export async function notebookPage({ parts: [id] }) {
  setTitle("Lab notebook");
  const { entries } = await readNotebook(id);
  const downloads = Object.entries(DOWNLOADS).map(([format, label]) =>
    h(
      "a",
      { class: "chip", href: urls.notebook(id, format), download: `notebook.${format}` },
      `${label} (${format.toUpperCase()})`,
    ),
  );
  return h(
    "div",
    { class: "page stack notebook" },
    h(
      "div",
      { class: "spread" },
      h("h1", {}, "Lab notebook"),
      h(
        "p",
        { class: "row screen-only" },
        linkButton("Back to the table", links.table(id)),
        button("Print", () => print(), { class: "button primary" }),
      ),
    ),
    entries.length > 0 &&
      h(
        "p",
        {},
        notebookTally(entries),
        ". A solid frame is a real substance; a dashed one is an invention.",
      ),
    h("p", { class: "row screen-only" }, "Download", downloads),
    notebookCards(entries),
  );
}
