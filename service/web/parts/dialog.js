import { button, h } from "../lib/dom.js";

/**
 * Asks something in a modal dialog. Cancelling it, or leaving the page, answers null.
 * @template T
 * @param {string} title
 * @param {(answer: (value: T) => void) => import("../lib/dom.js").Child} content
 * @returns {Promise<T | null>}
 */
export function ask(title, content) {
  return new Promise((resolve) => {
    /** @param {T | null} value */
    const answer = (value) => {
      removeEventListener("hashchange", cancel);
      dialog.close();
      dialog.remove();
      resolve(value);
    };
    const cancel = () => answer(null);
    const dialog = h(
      "dialog",
      { "aria-label": title, onclose: cancel },
      h("div", { class: "spread" }, h("h2", {}, title), button("Cancel", cancel)),
      content(answer),
    );
    addEventListener("hashchange", cancel);
    document.body.append(dialog);
    dialog.showModal();
  });
}

export const cancelDialog = () => document.querySelector("dialog")?.close();

/** @param {string} title @param {string} consequence @param {string} verb */
export const confirmed = (title, consequence, verb) =>
  ask(title, (answer) => [
    h("p", {}, consequence),
    button(verb, () => answer(true), { class: "button primary" }),
  ]);
