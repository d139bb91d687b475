// Bond sketches: enlarged, with their lone pairs, and paged through the other ways to bond.

import { listStructures } from "../api/client.js";
import { button, h, refill } from "../lib/dom.js";
import { capitalised } from "../lib/words.js";
import { showDialog } from "./dialog.js";
import { displayed, markedName, rulesOf, statusBadge, withCharge } from "./verdict.js";

/** @import { StructureBody, Verdict, WayBody } from "../api/types.js" */

/** @param {StructureBody} structure @param {boolean} lewis */
function picture({ sketch, description }, lewis) {
  const style = lewis ? `${sketch.includes("?") ? "&" : "?"}style=lewis` : "";
  return h("img", { class: "sketch", src: sketch + style, alt: description });
}

/** @param {StructureBody} structure */
const hasLonePairs = ({ atoms }) => atoms.some(({ lone_pairs }) => lone_pairs !== null);

/** @param {boolean} lewis @param {() => void} toggle */
const lewisButton = (lewis, toggle) =>
  button("Lone pairs", toggle, { "aria-pressed": String(lewis), "data-key": "lewis" });

/** @param {StructureBody} structure */
const shapeLine = ({ shape }) =>
  shape && h("p", {}, capitalised(shape.name), shape.angle && `, ${shape.angle}`);

/** @param {StructureBody} structure @param {string} title @param {boolean} lewis */
function enlarge(structure, title, lewis) {
  /** @type {() => void} */
  const close = () => dialog.remove();
  const dialog = h("dialog", { class: "enlarged", "aria-label": title, onclose: close });
  /** @param {boolean} dots */
  const draw = (dots) =>
    refill(
      dialog,
      h(
        "div",
        { class: "spread" },
        h("h2", {}, title),
        button("Close", () => dialog.close()),
      ),
      picture(structure, dots),
      h(
        "div",
        { class: "spread" },
        shapeLine(structure),
        hasLonePairs(structure) && lewisButton(dots, () => draw(!dots)),
      ),
    );
  draw(lewis);
  addEventListener("hashchange", close, { once: true });
  showDialog(dialog);
}

/** A sketch that a tap enlarges. @param {StructureBody} structure @param {string} title */
export const sketch = (structure, title, lewis = false) =>
  button(picture(structure, lewis), () => enlarge(structure, title, lewis), {
    class: "enlarge",
    title: "Enlarge",
  });

/** @param {WayBody} way */
function wayLine({ display, name, known, free }) {
  const status = known ? "known" : "hypothetical";
  return h("p", {}, displayed(display), " ", name, " ", !free && statusBadge(status));
}

/** Each opens its own sketch. @param {WayBody} [way] */
function stereoLine(way) {
  if (!way?.stereoisomers.length) return null;
  const buttons = way.stereoisomers.map(({ name, sketch }) =>
    button(name, () => enlarge({ ...way, sketch }, name, false)),
  );
  return h("p", { class: "row" }, "Known stereoisomers:", buttons);
}

/**
 * A verdict's sketch. Once the other ways to bond have come, arrows page through them.
 * @param {Verdict} verdict
 * @param {string[]} variants
 */
export function sketchViewer(verdict, variants) {
  const { structure, free_molecule: free, display, species, reason } = verdict;
  const first = structure ?? free;
  if (!first) return null;
  const viewer = h("div", { class: "viewer", role: "group", "aria-label": "Sketch" });
  const aside = h(
    "p",
    { class: "quiet" },
    `The facts on this card are about ${verdict.name ?? "the first way"}.`,
  );
  /** @type {WayBody[]} */
  let others = [];
  /** The item of the list that the verdict's own structure is, or is a stereoisomer of.
   * @type {WayBody | undefined} */
  let own;
  let complete = false;
  let [page, lewis] = [0, !structure];

  /** @param {string} sign @param {string} label @param {number} step */
  const arrow = (sign, label, step) =>
    button(sign, () => draw((page + step + others.length + 1) % (others.length + 1)), {
      "aria-label": label,
      "data-key": label,
    });

  /** @param {number} turnedTo */
  const draw = (turnedTo, dots = lewis) => {
    [page, lewis] = [turnedTo, dots];
    const way = others[page - 1];
    const shown = way ?? first;
    const beside = !way && structure && free;
    const title = way ? way.display : `${display} ${markedName(verdict) ?? ""}`;
    refill(
      viewer,
      sketch(shown, title, lewis),
      h("div", { "aria-live": "polite" }, way && wayLine(way), shapeLine(shown), way && aside),
      beside && [sketch(beside, title, true), shapeLine(beside)],
      hasLonePairs(shown) && lewisButton(lewis, () => draw(page, !lewis)),
      others.length > 0 &&
        h(
          "p",
          { class: "row" },
          arrow("‹", "Previous way to bond", -1),
          `Ways to bond: ${page + 1} of ${others.length + 1}`,
          arrow("›", "Next way to bond", 1),
        ),
      others.length > 0 &&
        h(
          "p",
          { class: "quiet" },
          complete ? "These are all its structural isomers." : "There may be more than these.",
        ),
      stereoLine(way ?? own), // last, so that the arrows stay under the pointer
    );
  };

  draw(0);
  if (structure) {
    /** @param {{species: string, smiles: string}} way */
    const isOwn = (way) => way.species === species || way.smiles === structure.smiles;
    const text = withCharge(reason.facts.written ?? verdict.formula, verdict.charge);
    listStructures(text, rulesOf(variants).variants).then(
      (list) => {
        own = list.items.find((way) => [way, ...way.stereoisomers].some(isOwn));
        others = list.items.filter((way) => way !== own && !way.free);
        complete = list.complete;
        draw(0);
      },
      () => {}, // the verdict stands without them
    );
  }
  return viewer;
}
