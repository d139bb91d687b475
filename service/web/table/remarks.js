// What the table has to say about this player's last action: that it is under way, or why it failed.

import { h } from "../lib/dom.js";
import { errorLine, guarded } from "../parts/form.js";

export class Remarks {
  #error = errorLine();
  #waiting = h("p", { class: "notice waiting", role: "status" });
  #typing = h("p", { class: "notice waiting typing" });
  element = h("div", { class: "remarks" }, this.#waiting, this.#typing, this.#error);

  /** Runs an action and shows its failure. While one is under way, no other starts. */
  attempt = guarded(this.#error, async (/** @type {() => unknown} */ action) => action());

  /** @param {boolean} isWaiting */
  showWaiting(isWaiting) {
    this.#waiting.textContent = isWaiting ? "Waiting for the referee…" : "";
  }

  /** Text whose tiles are slow to come. @param {string | null} text */
  showTyping(text) {
    this.#typing.textContent = text === null ? "" : `Laying ${text}…`;
  }

  /** @param {string} message */
  complain(message) {
    this.#error.textContent = message;
  }
}
