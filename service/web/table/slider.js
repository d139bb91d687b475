// A control that acts when it is slid to its end. No tap, however long, and no Enter or Space works it.

import { h } from "../lib/dom.js";

const STEPS = 3; // presses of an arrow key, or a screen reader's swipes
const FAR_ENOUGH = 0.7;

/** @param {import("../lib/dom.js").Child} label @param {() => unknown} action */
export function slider(label, action) {
  // A real range, since screen readers on phones can adjust one. It takes no pointer, or a tap
  // would jump it to its end.
  const range = h("input", { type: "range", max: STEPS, value: 0, "data-key": "slider" });
  const knob = h("span", { class: "knob", "aria-hidden": "true" });
  const element = h(
    "div",
    { class: "slider" },
    h("label", {}, h("span", {}, label), range),
    knob,
    h("small", { "aria-hidden": "true" }, `Press → ${STEPS} times`),
  );

  /** @param {number} share Of the way. */
  const draw = (share) => element.style.setProperty("--slid", String(share));

  /** @param {boolean} isDone */
  function finish(isDone) {
    press = null;
    range.value = "0";
    draw(0);
    if (isDone && element.isConnected) action();
  }

  /** @type {PointerEvent | null} */
  let press = null;
  /** @param {PointerEvent} event Null for a pointer other than the one that pressed. */
  function travel({ pointerId, clientX }) {
    if (press?.pointerId !== pointerId) return null;
    const way = element.clientWidth - knob.offsetWidth;
    return Math.max(0, Math.min(1, (clientX - press.clientX) / way));
  }

  element.addEventListener("pointerdown", (event) => {
    press = event;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const share = travel(event);
    if (share !== null) draw(share);
  });
  element.addEventListener("pointerup", (event) => {
    const share = travel(event);
    if (share !== null) finish(share >= FAR_ENOUGH);
  });
  element.addEventListener("pointercancel", () => finish(false));
  range.addEventListener("input", () => {
    if (range.valueAsNumber === STEPS) finish(true);
    else draw(range.valueAsNumber / STEPS);
  });
  // Space would scroll it out of sight.
  range.addEventListener("keydown", (event) => event.key === " " && event.preventDefault());
  range.addEventListener("blur", () => press || finish(false));
  return element;
}
