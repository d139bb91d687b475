// The one row of tiles in which a substance is made. Typed text is read by the server.

import { layTyped } from "../api/client.js";
import { announce } from "../lib/dom.js";
import { Observable } from "../lib/observable.js";
import { nameOf } from "../parts/elements.js";
import { messageOf } from "../parts/form.js";
import { Backlog } from "../table/backlog.js";
import { Remarks } from "../table/remarks.js";

const LONGEST_ROW = 48;
const FULL = "The row is full.";

/** The tiles of a row, counted: "1 Ca, 2 N, 6 O". @param {string[]} faces */
export const tally = (faces) =>
  [...new Set(faces)]
    .map((one) => `${faces.filter((face) => face === one).length} ${one}`)
    .join(", ");

export class Row extends Observable {
  /** Every key and tap goes through it, and so waits for the typing before it. */
  backlog = new Backlog();
  remarks = new Remarks();
  /** What has been typed after the tiles that were tapped. */
  text = "";
  /** @type {string[]} */
  #tapped;
  /** The tiles that the text lays. @type {string[]} */
  #typed = [];
  /** Why those are not all of the text. */
  #fault = "";
  /** The server could not be asked about the text. */
  isUnread = false;

  /**
   * @param {string[]} rack
   * @param {string[]} faces Those in the row already.
   * @param {(text: string) => void} onSpent A tap makes the typed tiles its own, and ends the text.
   */
  constructor(rack, faces, onSpent) {
    super();
    this.rack = rack;
    this.onSpent = onSpent;
    this.#tapped = faces;
  }

  get faces() {
    return [...this.#tapped, ...this.#typed];
  }

  /** @param {string} face */
  add(face) {
    const { faces } = this;
    if (faces.length === LONGEST_ROW) return this.remarks.complain(FULL);
    if (!this.#without(faces).includes(face))
      return this.remarks.complain(`There are no more ${face} tiles.`);
    this.#become([...faces, face], `Added ${nameOf(face)}.`);
  }

  /** @param {number} [place] By default the last. */
  takeBack(place = this.faces.length - 1) {
    const { faces } = this;
    const [face] = faces.splice(place, 1);
    if (face) this.#become(faces, `Took back ${nameOf(face)}.`);
  }

  clear() {
    this.#become([], "");
  }

  /** Lays the text afresh, in place of the last. @param {string} text */
  async type(text) {
    const size = LONGEST_ROW - this.#tapped.length;
    const request = { text, rack: this.#without(this.#tapped), row: 0, col: 0, size };
    this.text = text;
    this.remarks.showTyping(text || null);
    const unlaid = { placements: [], fault: text ? { message: FULL, unfinished: false } : null };
    const answer = text && size ? await layTyped(request).catch(messageOf) : unlaid;
    this.remarks.showTyping(null);
    this.isUnread = typeof answer === "string";
    if (typeof answer === "string") {
      this.#fault = answer;
      return this.remarks.complain(answer);
    }
    this.#typed = answer.placements.map(({ symbol }) => symbol);
    this.#fault = answer.fault?.message ?? "";
    this.remarks.complain(answer.fault?.unfinished ? "" : this.#fault);
    this.changed();
  }

  /** Whether the row is an answer, and all that was typed. If not, the pupil is told why. */
  isReady() {
    const fault = this.#fault || (this.faces.length ? "" : "Put some tiles in the row first.");
    this.remarks.complain(fault);
    return !fault;
  }

  /** What the rack has left. @param {string[]} faces */
  #without(faces) {
    const left = [...this.rack];
    for (const face of faces) left.splice(left.indexOf(face), 1);
    return left;
  }

  /** @param {string[]} faces @param {string} news */
  #become(faces, news) {
    this.onSpent(this.text);
    [this.#tapped, this.#typed, this.text, this.#fault] = [faces, [], "", ""];
    this.isUnread = false;
    this.remarks.complain("");
    announce(`${news} ${faces.length ? `The row has ${tally(faces)}.` : "The row is empty."}`);
    this.changed();
  }
}
