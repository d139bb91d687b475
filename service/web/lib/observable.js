export class Observable {
  /** @type {(() => void)[]} */
  #watchers = [];

  /** Calls the watcher now, and after each change. @param {() => void} watcher */
  watch(watcher) {
    this.#watchers.push(watcher);
    watcher();
  }

  changed() {
    for (const watcher of this.#watchers) watcher();
  }
}
