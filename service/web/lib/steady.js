// When the screen changes under a finger, the second half of a double tap would land on whatever is
// there now. So that control is held for a moment, and looks it. Controls elsewhere act at once.

const HOLD_MS = 1000;
const FINGER_PX = 24;

/** Where the latest press was, or ended. Null if it was some other key. @type {PointerEvent | "Enter" | null} */
let latest = null;
/** @type {Element[]} */
let held = [];
let timer = 0;

/** @param {Element[]} controls In place of those held so far. */
function hold(controls) {
  for (const control of held) control.removeAttribute("aria-disabled");
  for (const control of controls) control.setAttribute("aria-disabled", "true");
  held = controls;
  clearTimeout(timer);
  if (held.length) timer = setTimeout(() => hold([]), HOLD_MS);
}

/** @param {Element} control @param {PointerEvent} press */
function isUnder(control, { clientX: x, clientY: y }) {
  const { left, right, top, bottom, width } = control.getBoundingClientRect();
  return width > 0 && Math.max(left - x, x - right, top - y, y - bottom) < FINGER_PX;
}

/**
 * Says that the screen is changing, so that a repeat of the latest press must do nothing.
 * @param {string} [selector] The controls that it could harm.
 */
export function steady(selector = ".button") {
  queueMicrotask(() => {
    const press = latest;
    if (press === "Enter") hold([...document.querySelectorAll(':focus:not([tabindex="-1"])')]);
    else if (press) hold([...document.querySelectorAll(selector)].filter((c) => isUnder(c, press)));
  });
}

/** A run of taps is one gesture, so each starts the wait again. @param {Event} event */
function swallowIfHeld(event) {
  if (!held.some((control) => event.composedPath().includes(control))) return;
  event.preventDefault();
  event.stopPropagation();
  hold(held);
}

/** @param {PointerEvent} event */
function notePress(event) {
  latest = event;
}

/** @param {KeyboardEvent} event */
function noteKey(event) {
  latest = event.key === "Enter" ? "Enter" : null;
  if (latest) swallowIfHeld(event);
  else hold([]);
}

addEventListener("pointerdown", notePress, true);
addEventListener("pointerup", notePress, true);
addEventListener("keydown", noteKey, true);
addEventListener("click", swallowIfHeld, true);
