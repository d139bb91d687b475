// Dragging by mouse, pen or finger. The browser's own drag and drop leaves touch screens out.

import { h } from "../lib/dom.js";

/** @import { RackTile } from "./bench.js" */
/** @import { Hand } from "./hand.js" */

const SLACK_PX = 6; // a tap wobbles

let dragging = new AbortController();

export const cancelDrag = () => dragging.abort();

/** The board square or rack slot under the pointer. @param {PointerEvent} event */
function targetOf({ clientX, clientY }) {
  const found = document.elementFromPoint(clientX, clientY)?.closest("[data-row], [data-slot]");
  return found instanceof HTMLElement ? found : null;
}

/** @param {HTMLElement} element */
const squareAt = ({ dataset }) => ({ row: Number(dataset.row), col: Number(dataset.col) });

/** @param {Hand} hand @param {RackTile} tile @param {HTMLElement | null} target */
function drop(hand, tile, target) {
  hand.rest();
  if (target?.dataset.row) return hand.put(tile, squareAt(target));
  if (tile.laid) hand.takeBack(tile);
  if (target) hand.bench.reorder(tile, Number(target.dataset.slot));
}

/** The click that ends a drag is not a tap. */
function swallowClick() {
  const stop = (/** @type {Event} */ event) => event.stopPropagation();
  addEventListener("click", stop, true);
  setTimeout(() => removeEventListener("click", stop, true));
}

/** @param {Hand} hand @param {PointerEvent} press Anywhere on the board or the rack. */
export function startDrag(hand, press) {
  const source = targetOf(press);
  const drawn = source?.querySelector(".tile");
  if (!source || !drawn || !press.isPrimary || press.button !== 0) return;
  const { slot } = source.dataset;
  const tile = slot ? hand.bench.tiles[Number(slot)] : hand.bench.tileAt(squareAt(source));
  if (!tile) return;

  const ghost = h("div", { class: "ghost" }, drawn.cloneNode(true));
  cancelDrag();
  dragging = new AbortController();
  /** @type {HTMLElement | null} */
  let over = null;

  /** @param {PointerEvent} event */
  const move = (event) => {
    const distance = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY);
    if (!event.isPrimary || (!ghost.isConnected && distance < SLACK_PX)) return;
    if (!ghost.isConnected) document.body.append(ghost);
    ghost.style.transform = `translate(${event.clientX}px, ${event.clientY}px)`;
    drawn.classList.add("lifted");
    over?.classList.remove("target");
    over = targetOf(event);
    over?.classList.add("target");
  };

  /** @param {PointerEvent} event */
  const release = (event) => {
    if (!event.isPrimary) return;
    const wasDragged = ghost.isConnected;
    cancelDrag();
    if (!wasDragged || event.type === "pointercancel") return;
    swallowClick();
    const target = targetOf(event);
    hand.backlog.add(() => drop(hand, tile, target));
  };

  const { signal } = dragging;
  signal.addEventListener("abort", () => {
    ghost.remove();
    drawn.classList.remove("lifted");
    over?.classList.remove("target");
  });
  addEventListener("pointermove", move, { signal });
  addEventListener("pointerup", release, { signal });
  addEventListener("pointercancel", release, { signal });
}
