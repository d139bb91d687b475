// A word list's ions, by charge.

import { h } from "../lib/dom.js";

/** @import { IonBody } from "../api/types.js" */

/** @param {number} charge */
const chargeLabel = (charge) => `${Math.abs(charge)}${charge < 0 ? "−" : "+"}`;

/** @param {IonBody[]} ions In the order of their charges. */
export function ionTable(ions) {
  const charges = [...new Set(ions.map(({ charge }) => charge))];
  /** @param {IonBody} ion */
  const entry = ({ display, name }) =>
    h("li", {}, h("span", { class: "formula" }, display), " ", name);
  return h(
    "table",
    { class: "data ions" },
    h("caption", { class: "unseen" }, "Ions by charge"),
    h(
      "tbody",
      {},
      charges.map((charge) =>
        h(
          "tr",
          {},
          h("th", { scope: "row" }, chargeLabel(charge)),
          h("td", {}, h("ul", {}, ions.filter((ion) => ion.charge === charge).map(entry))),
        ),
      ),
    ),
  );
}
