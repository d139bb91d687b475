import { button, focusOn, h } from "../lib/dom.js";
import { steady } from "../lib/steady.js";

/** Safari before 15.4 has no dialogs, so there the styles make one. @param {HTMLDialogElement} dialog */
export function showDialog(dialog) {
  document.body.append(dialog);
  if (typeof dialog.showModal === "function") {
    dialog.showModal();
  } else {
    dialog.classList.add("makeshift");
    dialog.setAttribute("role", "dialog");
    dialog.setAttribute("open", "");
    dialog.close = () => dialog.dispatchEvent(new Event("close"));
    focusOn(dialog);
  }
  steady("dialog button");
}

/**
 * Asks something in a modal dialog. Cancelling it, or leaving the page, answers null.
 * @template T
 * @param {string} title
 * @param {(answer: (value: T) => void) => import("../lib/dom.js").Child} content
 * @param {{wide?: boolean, dismiss?: string}} [options] `dismiss` names the button that closes it.
 * @returns {Promise<T | null>}
 */
export function ask(title, content, { wide, dismiss = "Cancel" } = {}) {
  return new Promise((resolve) => {
    /** @param {T | null} value */
    const answer = (value) => {
      if (!dialog.isConnected) return;
      removeEventListener("hashchange", cancel);
      dialog.removeEventListener("close", cancel);
      dialog.close();
      dialog.remove();
      steady('button, [role="gridcell"]');
      resolve(value);
    };
    const cancel = () => answer(null);
    const dialog = h(
      "dialog",
      { class: wide && "wide", "aria-label": title, onclose: cancel },
      h("div", { class: "spread" }, h("h2", {}, title), button(dismiss, cancel)),
      content(answer),
    );
    addEventListener("hashchange", cancel);
    showDialog(dialog);
  });
}

/** At once, whereas `close` would leave their contents on the page until its event arrived. */
export function cancelDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.dispatchEvent(new Event("close"));
  }
}

/**
 * @template T
 * @param {string} title
 * @param {string} consequence
 * @param {[label: string, value: T][]} options
 * @returns {Promise<T | null>}
 */
export const choose = (title, consequence, options) =>
  ask(title, (answer) => [
    h("p", {}, consequence),
    ...options.map(([label, value]) => button(label, () => answer(value))),
  ]);

/** @param {string} title @param {string} consequence @param {string} verb */
export const confirmed = (title, consequence, verb) =>
  ask(title, (answer) => [
    h("p", {}, consequence),
    button(verb, () => answer(true), { class: "button primary" }),
  ]);
