// Pupils on a new device who ask the teacher for their seats.

import { button, h, refill } from "../lib/dom.js";
import { steady } from "../lib/steady.js";
import { tableName } from "../lib/words.js";
import { guarded } from "../parts/form.js";

/** @param {import("./live-class.js").LiveClass} schoolClass @param {HTMLElement} error */
export function claimList(schoolClass, error) {
  const element = h("ul", { class: "claims", "aria-label": "Requests", "aria-live": "polite" });
  let drawn = "";

  /** @param {import("../api/types.js").ClaimBody} claim */
  function item({ number, name, table }) {
    /** @param {string} label @param {"give_back" | "turn_down"} type @param {string} look */
    function answer(label, type, look) {
      const send = guarded(error, () => schoolClass.act({ type, claim: number }));
      return button(label, send, { class: `button ${look}`, "data-key": `${type}-${number}` });
    }
    const isHomework = Boolean(schoolClass.view.homework);
    const where = isHomework ? "" : ` (${table === null ? "removed earlier" : tableName(table)})`;
    const yes = table === null ? "Let them back in" : "Give the seat back";
    return h(
      "li",
      { class: "notice row" },
      h(
        "p",
        {},
        h("b", {}, h("bdi", {}, name)),
        `${where} is on a new device, `,
        "which shows ",
        h("b", {}, number),
        isHomework && ". Check that number with them first.",
      ),
      answer(isHomework ? "Give them their work" : yes, "give_back", "primary"),
      answer("Turn down", "turn_down", ""),
    );
  }

  schoolClass.watch(() => {
    const { claims } = schoolClass.view;
    element.hidden = !claims.length;
    if (JSON.stringify(claims) === drawn) return;
    drawn = JSON.stringify(claims);
    refill(element, claims.map(item));
    steady("button"); // the next request, or a table, takes the place of one that is answered
  });
  return element;
}
