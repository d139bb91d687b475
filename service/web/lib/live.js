// Keeps a view up to date by one event stream, through lost answers and dropped streams.

import { failedWith } from "../api/client.js";
import { messageOf } from "../parts/form.js";
import { Observable } from "./observable.js";

const RETRY_MS = 2000;
// A stream can die without a word, and EventSource does not show its heartbeats.
const CHECK_MS = 30_000;

/** A subclass has the view, and gives `version` and `update`. */
export class Live extends Observable {
  /** Its watchers hear of `failure` and `isDeleted`. */
  health = new Observable();
  /** Why the view may be out of date. */
  failure = "";
  /** The service no longer has what was followed. */
  isDeleted = false;
  #url;
  #checkMs;
  /** @type {EventSource | undefined} */
  #stream;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;
  /** A refresh that waits its turn, and so will see any newer event too. */
  #isQueued = false;

  /**
   * @param {string} url The stream's.
   * @param {AbortSignal} signal Closes it.
   * @param {number} [checkMs] How long the view may go without being fetched.
   */
  constructor(url, signal, checkMs = CHECK_MS) {
    super();
    this.#url = url;
    this.#checkMs = checkMs;
    this.signal = signal;
    signal.addEventListener("abort", () => this.#listen());
    addEventListener("online", () => this.refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
  }

  /** That of the view. @abstract @returns {number} */
  get version() {
    throw new TypeError("A subclass gives the version.");
  }

  /** Fetches the view and shows it. @abstract @returns {Promise<void>} */
  update() {
    throw new TypeError("A subclass fetches the view.");
  }

  /** Unlike `refresh`, this throws if the view can't be had. */
  async start() {
    await this.queued(() => this.update());
    this.#listen();
  }

  async refresh() {
    this.#isQueued = true;
    try {
      await this.queued(() => {
        this.#isQueued = false;
        return this.update();
      });
      this.failure = "";
    } catch (error) {
      this.isDeleted = failedWith(error, "unknown_game", "unknown_class");
      this.failure = failedWith(error, "unreachable")
        ? "The connection is down. Nothing is lost, and this page keeps trying."
        : messageOf(error);
    }
    this.health.changed();
    this.#listen();
  }

  /** One request at a time, so that views arrive in order. @param {() => Promise<void>} task */
  queued(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  #listen() {
    clearTimeout(this.#timer);
    // Browsers allow six connections to a host, so tabs out of sight must give theirs up.
    if (this.signal.aborted || document.hidden || this.isDeleted) return this.#stream?.close();
    this.#refreshIn(this.failure ? RETRY_MS : this.#checkMs);
    if (this.#stream && this.#stream.readyState !== EventSource.CLOSED) return;
    const stream = new EventSource(this.#url);
    stream.onmessage = (event) => {
      if (Number(event.lastEventId) > this.version && !this.#isQueued) this.refresh();
    };
    stream.onerror = () => {
      stream.close();
      this.#refreshIn(RETRY_MS);
    };
    this.#stream = stream;
  }

  /** @param {number} delay */
  #refreshIn(delay) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.refresh(), delay);
  }
}
