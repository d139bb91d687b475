// Keeps the teacher's view of a class up to date, by one stream for all of its tables.

import { actOnClass, urls, viewClass } from "../api/client.js";
import { Live } from "../lib/live.js";

/** @import { ActionRequest, ClassTableBody, ClassView } from "../api/types.js" */

// Time runs down and pupils get stuck without any event.
const CHECK_MS = 5000;

/** Watchers hear of each view. */
export class LiveClass extends Live {
  /** @param {string} id @param {string} token @param {AbortSignal} signal */
  static async open(id, token, signal) {
    const schoolClass = new LiveClass(await viewClass(id, token), token, signal);
    await schoolClass.start();
    return schoolClass;
  }

  /** @param {ClassView} view @param {string} token @param {AbortSignal} signal */
  constructor(view, token, signal) {
    super(urls.classEvents(view.id), signal, CHECK_MS);
    this.view = view;
    this.token = token;
  }

  /** @override */
  get version() {
    return this.view.version;
  }

  /** @override */
  async update() {
    this.#show(await viewClass(this.view.id, this.token));
  }

  /** @param {ActionRequest} action */
  act(action) {
    return this.queued(async () => this.#show(await actOnClass(this.view.id, this.token, action)));
  }

  /** @param {ClassView} view */
  #show(view) {
    if (this.signal.aborted) return;
    this.view = view;
    this.changed();
  }
}

/** Those who have not been moved or removed. @param {ClassTableBody} table */
export const present = (table) => table.players.filter(({ gone }) => !gone);

/** @param {ClassTableBody} table */
export const pupilsAt = (table) =>
  present(table).filter(({ bot, stand_in: isAway }) => !bot || isAway);

/** @param {ClassTableBody} table */
export const awaitedAt = ({ players, turn }) => players.find(({ seat }) => seat === turn);
