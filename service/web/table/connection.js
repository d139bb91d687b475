// Keeps one seat's view of a game up to date, through lost answers and dropped streams.

import { ApiError, failedWith, makeMove, urls, viewGame } from "../api/client.js";
import { Live } from "../lib/live.js";
import { Observable } from "../lib/observable.js";
import { load, save } from "../lib/storage.js";
import { credit, noteMove } from "../player/games.js";
import { Custody } from "./custody.js";
import { dropToken, heldPlaces, tokenFor } from "./seats.js";
import { endsTurn } from "./turn.js";

/** @import { GameView, Move } from "../api/types.js" */

/** All that a view says but for its clocks and bag, since much can change without a new version. */
const gist = (/** @type {GameView} */ view) =>
  JSON.stringify({ ...view, bag: null, clock: view.clock?.running, seconds_left: null });

/** Watchers hear of each new view; those of `health`, of `isWaiting` and of lost seats too. */
export class Connection extends Live {
  /** Its watchers hear that this device's turn is over, just before the view that follows it. */
  turnEnds = new Observable();
  /** Something that the player asked for is on its way. */
  isWaiting = false;
  /** The host has freed this seat, or given it to another device. */
  displaced = false;
  /** The teacher has taken one of this device's pupils out of the class. */
  hasRemoved = false;
  /** In a class, the seats that this device holds at the table. @type {number[]} */
  sharers = [];
  /** This device's pupils whom the teacher has sent on. @type {{id: string, token: string}[]} */
  moved = [];
  /** When the view arrived, by `Date.now`, which alone goes on while a device sleeps. */
  received = Date.now();
  /** Hears of a move just before it is sent. @type {(move: Move) => void} */
  beforeMove = () => {};
  #custody = new Custody();

  /** @param {string} id @param {AbortSignal} signal Closes the connection. */
  static async open(id, signal) {
    const connection = new Connection(await viewGame(id, null), signal);
    await connection.start();
    return connection;
  }

  /** @param {GameView} view @param {AbortSignal} signal */
  constructor(view, signal) {
    super(urls.events(view.id), signal);
    this.view = view;
    this.token = tokenFor(view.id);
    // A revoked token is dropped, so after a reload only this note tells what happened.
    const note = load(`lost/${view.id}`, "sessionStorage");
    if (note?.token === this.token)
      ({ displaced: this.displaced, hasRemoved: this.hasRemoved } = note);
  }

  /** The game as /v1/plays takes it. */
  get position() {
    const { mode, variants, tile_values, full_reaction_bonus, biology_bonus } = this.view.rules;
    const rules = { tile_values, full_reaction_bonus, biology_bonus };
    const { word_list, allowed, banned } = this.view.rules;
    return { board: this.view.board, mode, variants, word_list, allowed, banned, rules };
  }

  /** Whether this device changes hands between turns. */
  get isShared() {
    return this.view.kind === "pass_and_play" || this.sharers.length > 1;
  }

  /** @override */
  get version() {
    return this.view.version;
  }

  /** Ends a hand-over: the player to move has the device. */
  reveal() {
    const { view } = this;
    return this.#awaited(async () => {
      this.#custody.grant(view);
      try {
        await this.update();
      } catch (error) {
        // Or the rack would appear by itself when the connection is back, whoever has the device.
        this.#custody.revoke();
        throw error;
      }
    });
  }

  /** Brings the hand-over back at once, with no need of the network. */
  conceal() {
    this.#custody.revoke();
    this.#show(this.view);
  }

  /** @param {Move} move */
  async move(move) {
    const was = this.view;
    this.beforeMove(move);
    noteMove(was, move, this.isShared);
    try {
      await this.#awaited(async () => {
        const view = await makeMove(was.id, this.token, { ...move, version: was.version });
        // In pass-and-play the answer has no rack, even for a player who keeps the device.
        if (this.#custody.holder(view) !== null) await this.update();
        else this.#show(view);
      });
    } catch (error) {
      const isStale = failedWith(error, "stale_version");
      if (isStale) await this.refresh();
      // A refusal ends with its turn, like all else. The history says what happened instead.
      if (endsTurn(was, this.view)) return;
      const detail = "The game moved on just before that. Look again, then repeat your move.";
      throw isStale ? new ApiError({ code: "stale_version", detail }) : error;
    }
  }

  /** A request that the player waits for. @param {() => Promise<void>} task */
  async #awaited(task) {
    this.isWaiting = true;
    this.health.changed();
    try {
      await this.queued(task);
    } catch (error) {
      if (failedWith(error, "wrong_token", "unreachable")) this.refresh();
      throw error;
    } finally {
      this.isWaiting = false;
      this.health.changed();
    }
  }

  /** @override @returns {Promise<void>} */
  async update() {
    const { id, in_class: isInClass } = this.view;
    if (isInClass) return this.#updateInClass();
    try {
      this.#show(await viewGame(id, this.token, this.#custody.holder(this.view)));
    } catch (error) {
      if (!this.token || !failedWith(error, "wrong_token")) throw error;
      dropToken(id, this.token);
      // Another token of this device's may be someone else's, so it never takes over a seat in use.
      this.token = this.view.seat === null ? tokenFor(id) : null;
      this.displaced = !this.token;
      await this.update();
    }
  }

  /** Each pupil on a device has a token, and the teacher may move or remove any one of them. */
  async #updateInClass() {
    const places = await heldPlaces(this.view.id);
    const seated = places.filter(({ view }) => view.seat !== null);
    const own = seated.find(({ view }) => view.seat === this.#custody.holder(view)) ?? seated[0];
    const view = own?.view ?? (await viewGame(this.view.id, null));
    this.moved = places.flatMap(({ token, view: { moved_to: id } }) => (id ? { id, token } : []));
    this.displaced = !own && (this.displaced || Boolean(this.token));
    this.token = own?.token ?? null;
    const sharers = seated.flatMap(({ view }) => view.seat ?? []);
    const lost = view.players.filter((_, n) => this.sharers.includes(n) && !sharers.includes(n));
    this.hasRemoved ||= !this.moved.length && lost.some(({ gone, open }) => gone || open);
    this.sharers = sharers;
    this.#show(view);
  }

  /** The only way in which a view reaches the screens. @param {GameView} sent */
  #show(sent) {
    const view = this.#custody.shown(sent, this.isShared);
    const was = this.view;
    credit(sent);
    if (this.signal.aborted) return;
    const { displaced, hasRemoved } = this;
    const note =
      displaced || hasRemoved ? { token: tokenFor(view.id), displaced, hasRemoved } : null;
    save(`lost/${view.id}`, note, "sessionStorage");
    if (sent !== was) this.received = Date.now();
    this.view = view;
    if (gist(view) === gist(was)) return;
    if (endsTurn(was, view)) this.turnEnds.changed();
    this.changed();
  }
}
