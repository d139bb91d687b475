// Builds elements without ever parsing HTML, so that users' text can only be text.

/**
 * @typedef {Node | string | number | false | null | undefined} Leaf
 * @typedef {Leaf | (Leaf | Leaf[])[]} Child
 * @typedef {HTMLElementEventMap} Events
 * @typedef {{[K in keyof Events as `on${K}`]?: (event: Events[K]) => unknown}} Listeners
 * @typedef {Listeners & Record<string, unknown>} Attributes
 */

/** @param {Child[]} children */
const nodes = (children) =>
  children
    .flat(2)
    .filter((child) => child || child === 0)
    .map((child) => (child instanceof Node ? child : String(child)));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} [attributes] False, null and undefined leave an attribute out.
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[K]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") {
      element.addEventListener(name.slice("on".length), /** @type {EventListener} */ (value));
    } else if (value !== false && value !== null && value !== undefined) {
      element.setAttribute(name, value === true ? "" : String(value));
    }
  }
  element.append(...nodes(children));
  return element;
}

/**
 * Replaces an element's children. Focus that was among them passes to the new child with the same
 * `data-key`, or else to the element, so that a redraw never throws a keyboard back to the top.
 * @param {HTMLElement} element
 * @param {...Child} children
 */
export function refill(element, ...children) {
  const focused = document.activeElement;
  const wasInside = focused instanceof HTMLElement && element.contains(focused);
  element.replaceChildren(...nodes(children));
  if (!wasInside || focused === element) return;
  const heir = focused.isConnected
    ? focused
    : element.querySelector(`[data-key="${focused.dataset.key}"]:not(:disabled)`);
  focusOn(heir instanceof HTMLElement ? heir : element);
}

/** @param {HTMLElement} element Need not be a control. */
export function focusOn(element) {
  if (element.tabIndex < 0) element.tabIndex = -1;
  element.focus({ preventScroll: true });
}

/**
 * @param {Child} label
 * @param {(click: MouseEvent) => unknown} onclick
 * @param {Attributes} [attributes]
 */
export const button = (label, onclick, attributes = {}) =>
  h("button", { type: "button", class: "button", onclick, ...attributes }, label);

/** @param {Child} label @param {string} href @param {Attributes} [attributes] */
export const linkButton = (label, href, attributes = {}) =>
  h("a", { class: "button", href, ...attributes }, label);

/** Has the browser save a file. @param {string} name @param {Blob} content */
export function saveFile(name, content) {
  const href = URL.createObjectURL(content);
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Text for screen readers alone. @param {string} text */
export const unseen = (text) => h("span", { class: "unseen" }, text);

/** Has a screen reader say something that the eye sees happen. @param {string} text */
export function announce(text) {
  const log = document.getElementById("announcer");
  log?.append(h("p", {}, text));
  if (log && log.childElementCount > 10) log.firstElementChild?.remove();
}

/** Forgets what has been announced, which a screen reader could otherwise read again. */
export const hush = () => document.getElementById("announcer")?.replaceChildren();

/** @param {string} title */
export function setTitle(title) {
  document.title = `${title} · Molecular Scrabble`;
}

/**
 * @param {string} caption
 * @param {Child[]} headings
 * @param {Child[][]} rows Each row's first cell is its heading.
 */
export const dataTable = (caption, headings, rows) =>
  h(
    "table",
    { class: "data" },
    h("caption", { class: "unseen" }, caption),
    h("thead", {}, h("tr", {}, ...headings.map((text) => h("th", { scope: "col" }, text)))),
    h(
      "tbody",
      {},
      rows.map(([heading, ...cells]) =>
        h("tr", {}, h("th", { scope: "row" }, heading), ...cells.map((cell) => h("td", {}, cell))),
      ),
    ),
  );

/** @param {[term: Child, description: Child][]} facts Those with no description are left out. */
export const factList = (facts) =>
  h(
    "dl",
    { class: "facts" },
    facts
      .filter(([, description]) => description)
      .map(([term, description]) => h("div", {}, h("dt", {}, term), h("dd", {}, description))),
  );
