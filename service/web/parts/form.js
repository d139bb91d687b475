// Form controls, and errors shown beside their cause.

import { ApiError, failedWith, onContact } from "../api/client.js";
import { announce, button, h } from "../lib/dom.js";

/** @import { Child } from "../lib/dom.js" */

let errorCount = 0;

/** @param {unknown} error */
export function messageOf(error) {
  if (error instanceof ApiError) return error.message;
  if (error instanceof URIError) return "The address is garbled. Check that all of it was copied.";
  console.error(error);
  return "Something went wrong on this page. Reloading it loses nothing.";
}

/** A line that takes no room until it has an error to show. @param {HTMLElement} [cause] */
export function errorLine(cause) {
  const id = `error-${++errorCount}`;
  cause?.setAttribute("aria-describedby", id);
  return h("p", { class: "error", role: "alert", id });
}

/** News of an outage lasts no longer than the outage. @param {HTMLElement} line @param {unknown} error */
function showFailure(line, error) {
  const message = messageOf(error);
  line.textContent = message;
  if (!failedWith(error, "unreachable")) return;
  onContact(() => {
    if (line.textContent === message) line.textContent = "The connection is back. Try that again.";
  });
}

/**
 * Wraps an action so that it runs once at a time and shows its failure. A press meanwhile is
 * dropped, so controls that can be used independently each need their own.
 * @template {unknown[]} A
 * @param {HTMLElement} line From `errorLine`.
 * @param {(...given: A) => Promise<unknown>} action
 * @returns {(...given: A) => Promise<void>}
 */
export function guarded(line, action) {
  let running = false;
  return async (...given) => {
    if (running) return;
    running = true;
    line.textContent = "";
    try {
      await action(...given);
    } catch (error) {
      showFailure(line, error);
    } finally {
      running = false;
    }
  };
}

/**
 * Runs a form's request, and shows a refusal beside the field that it names.
 * @param {Record<string, HTMLElement>} lines By the field of the request.
 * @param {HTMLElement} otherLine
 * @param {() => Promise<unknown>} request
 */
export async function showAtField(lines, otherLine, request) {
  for (const line of Object.values(lines)) line.textContent = "";
  try {
    await request();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    const line = lines[error.problem.field?.split("[")[0] ?? ""] ?? otherLine;
    line.textContent = error.message;
    line.closest("details")?.setAttribute("open", "");
    line.scrollIntoView({ block: "nearest" });
  }
}

/**
 * @param {() => unknown} submit
 * @param {import("../lib/dom.js").Attributes} attributes
 * @param {...Child} children
 */
export function form(submit, attributes, ...children) {
  const element = h("form", attributes, ...children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    submit();
  });
  return element;
}

/** @param {string} label */
export const submitButton = (label) =>
  h("button", { type: "submit", class: "button primary" }, label);

/** @param {Child} label @param {HTMLElement} control */
export const field = (label, control) =>
  h("label", { class: "field" }, h("span", {}, label), control);

/** For symbols and codes, which a phone's keyboard would otherwise "correct". */
export const VERBATIM = {
  autocomplete: "off",
  autocorrect: "off",
  autocapitalize: "off",
  spellcheck: "false",
};

/** @param {string} value */
export const nameInput = (value) =>
  h("input", { value, required: true, maxlength: 40, autocomplete: "off" });

/**
 * @param {string} legend
 * @param {"radio" | "checkbox"} type
 * @param {[value: string, {title: string, description?: string}][]} options
 * @param {string[]} [ticked] By default a radio group's first.
 */
export function choiceGroup(legend, type, options, ticked) {
  const isTicked = (/** @type {string} */ value) =>
    ticked ? ticked.includes(value) : type === "radio" && value === options[0][0];
  const inputs = options.map(([value]) =>
    h("input", { type, name: legend, value, checked: isTicked(value) }),
  );
  const labels = options.map(([, { title, description }], place) =>
    h(
      "label",
      { class: "choice" },
      inputs[place],
      h("span", {}, h("b", {}, title), " ", description && h("small", {}, description)),
    ),
  );
  return {
    element: h("fieldset", {}, h("legend", {}, legend), h("div", { class: "choices" }, labels)),
    values: () => inputs.filter((input) => input.checked).map((input) => input.value),
  };
}

/** @param {string} label @param {string} link */
export function shareableLink(label, link) {
  const input = h("input", { value: link, readonly: true });
  input.addEventListener("focus", () => input.select());
  const copy = button("Copy", () => {
    input.focus();
    // Not navigator.clipboard, which browsers withhold from a plain http:// address.
    copy.textContent = document.execCommand("copy") ? "Copied" : "Copy it by hand";
    announce(copy.textContent);
  });
  return h("div", { class: "joined" }, field(label, input), copy);
}
