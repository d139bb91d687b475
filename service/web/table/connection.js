// Keeps one seat's view of a game up to date, through lost answers and dropped streams.

import { ApiError, failedWith, makeMove, urls, viewGame } from "../api/client.js";
import { Observable } from "../lib/observable.js";
import { messageOf } from "../parts/form.js";
import { dropToken, tokenFor } from "./seats.js";

/** @import { Move, Position, View } from "../api/types.js" */

const RETRY_MS = 2000;
// A stream can die without a word, and EventSource does not show its heartbeats.
const CHECK_MS = 30_000;

/** Watchers hear of each new view; those of `health`, of `failure` and `displaced`. */
export class Connection extends Observable {
  health = new Observable();
  /** Why the view may be out of date. */
  failure = "";
  /** The host has given this seat's token to another device. */
  displaced = false;
  /** When the view arrived, by `performance.now`. */
  received = performance.now();
  /** In pass-and-play, the player who has the device. @type {number | null} */
  #holder = null;
  /** @type {EventSource | undefined} */
  #stream;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #timer = 0;

  /** @param {string} id @param {AbortSignal} signal Closes the connection. */
  static async open(id, signal) {
    const connection = new Connection(await viewGame(id, null), signal);
    await connection.#queued(() => connection.#fetch());
    connection.#listen();
    return connection;
  }

  /** @param {View} view @param {AbortSignal} signal */
  constructor(view, signal) {
    super();
    this.view = view;
    this.signal = signal;
    this.token = tokenFor(view.id);
    signal.addEventListener("abort", () => this.#listen());
    addEventListener("online", () => this.refresh(), { signal });
    document.addEventListener("visibilitychange", () => this.refresh(), { signal });
  }

  /** The game as /v1/plays and /v1/hints take it. @returns {Position} */
  get position() {
    const { mode, variants, tile_values, full_reaction_bonus, biology_bonus } = this.view.rules;
    const rules = { tile_values, full_reaction_bonus, biology_bonus };
    return { board: this.view.board, mode, variants, rules };
  }

  async refresh() {
    try {
      await this.#queued(() => this.#fetch());
      this.failure = "";
    } catch (error) {
      this.failure = failedWith(error, "unreachable")
        ? "The connection is down. Nothing is lost, and this page keeps trying."
        : messageOf(error);
    }
    this.health.changed();
    this.#listen();
  }

  /** Ends a hand-over: the player to move has the device. */
  reveal() {
    const { turn } = this.view;
    return this.#queued(() => {
      this.#holder = turn;
      return this.#fetch();
    });
  }

  /** @param {Move} move */
  async move(move) {
    const { id, version } = this.view;
    try {
      await this.#queued(async () => {
        const view = await makeMove(id, this.token, { ...move, version });
        // In pass-and-play the answer has no rack, even for a player who now moves again.
        if (view.turn !== null && view.turn === this.#holder) await this.#fetch();
        else this.#show(view);
      });
    } catch (error) {
      if (failedWith(error, "wrong_token", "unreachable")) this.refresh();
      if (!failedWith(error, "stale_version")) throw error;
      await this.refresh();
      const detail = "The game moved on just before that. Look again, then repeat your move.";
      throw new ApiError({ code: "stale_version", detail });
    }
  }

  /** One request at a time, so that views arrive in order. @param {() => Promise<void>} task */
  #queued(task) {
    const done = this.#queue.then(task);
    this.#queue = done.catch(() => {});
    return done;
  }

  /** @returns {Promise<void>} */
  async #fetch() {
    const { id, kind, players } = this.view;
    const people = players.flatMap((player, seat) => (player.bot ? [] : seat));
    // One person among bots has nobody to hide a rack from.
    if (kind === "pass_and_play" && people.length === 1) this.#holder = people[0];
    try {
      this.#show(await viewGame(id, this.token, this.#holder));
    } catch (error) {
      if (!this.token || !failedWith(error, "wrong_token")) throw error;
      dropToken(id, this.token);
      this.token = tokenFor(id);
      this.displaced = !this.token;
      await this.#fetch();
    }
  }

  /** @param {View} view */
  #show(view) {
    if (view.turn !== this.#holder) this.#holder = null;
    const { version, seat, host } = this.view;
    const isNews = view.version !== version || view.seat !== seat || view.host !== host;
    if (!isNews || this.signal.aborted) return;
    this.view = view;
    this.received = performance.now();
    this.changed();
  }

  #listen() {
    clearTimeout(this.#timer);
    // Browsers allow six connections to a host, so tabs out of sight must give theirs up.
    if (this.signal.aborted || document.hidden) return this.#stream?.close();
    this.#refreshIn(this.failure ? RETRY_MS : CHECK_MS);
    if (this.#stream && this.#stream.readyState !== EventSource.CLOSED) return;
    const stream = new EventSource(urls.events(this.view.id));
    stream.onmessage = (event) => {
      if (Number(event.lastEventId) > this.view.version) this.refresh();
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
