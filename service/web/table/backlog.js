// Keys and taps take effect in the order in which they were made. Typed text waits for the server,
// so whatever follows it waits too, and a slow network changes nothing but the time.

export class Backlog {
  /** Those not begun. @type {(() => unknown)[]} */
  #actions = [];
  /** @type {Promise<unknown> | null} */
  #awaited = null;

  /** At once, if nothing waits. @param {() => unknown} action If async, it holds up the rest. */
  add(action) {
    this.#actions.push(action);
    this.#work();
  }

  /** Whether the action has yet to begin, and nothing has come since. @param {() => unknown} action */
  endsWith(action) {
    return this.#actions[this.#actions.length - 1] === action;
  }

  clear() {
    this.#actions = [];
    this.#awaited = null;
  }

  #work() {
    while (!this.#awaited && this.#actions.length) {
      const outcome = this.#actions.shift()?.();
      if (!(outcome instanceof Promise)) continue;
      this.#awaited = outcome;
      outcome.finally(() => {
        if (this.#awaited === outcome) this.#awaited = null;
        this.#work();
      });
    }
  }
}
