// Every call that the pages make. URLs are relative, so a proxy may mount the service anywhere.

/** @import * as Api from "./types.js" */

const TIMEOUT_MS = 20_000;
const MOVE_TRIES = 3;

/** A refusal by the service, or with the code `unreachable` the lack of any answer. */
export class ApiError extends Error {
  /** @param {Api.Problem} problem */
  constructor(problem) {
    // A detail opens with its field's name, which a page shows by where it puts the message.
    super(problem.field ? problem.detail.replace(`${problem.field}: `, "") : problem.detail);
    this.problem = problem;
  }
}

/** @param {unknown} error @param {...string} codes */
export const failedWith = (error, ...codes) =>
  error instanceof ApiError && codes.includes(error.problem.code);

/**
 * @template T
 * @param {string} path
 * @param {{body?: object, token?: string | null, key?: string}} [options] A body makes it a POST.
 * @returns {Promise<T>}
 */
async function call(path, { body, token, key } = {}) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  let response, answer;
  try {
    response = await fetch(`v1/${path}`, {
      method: body ? "POST" : "GET",
      headers,
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    answer = await response.json();
  } catch {
    const detail = "The referee can't be reached. Check the connection and try again.";
    throw new ApiError({ code: "unreachable", detail });
  }
  if (!response.ok) throw new ApiError(answer);
  return answer;
}

/** @param {string} id */
const game = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(ruleset?: Api.Ruleset) => Promise<Api.Rules>} */
export const readRules = ({ mode, variants } = { mode: "standard", variants: [] }) =>
  call(`rules?${new URLSearchParams({ mode, variants: variants.join() })}`);

/** @type {(body: Api.Ruleset & {text: string, species: string | null}) => Promise<Api.Verdict>} */
export const lookUp = (body) => call("formulas", { body });

/** @type {(q: string) => Promise<{items: Api.SearchHit[]}>} */
export const searchNames = (q) => call(`substances?${new URLSearchParams({ q, limit: "8" })}`);

/** @type {(items: {tiles: string[], mode: Api.Mode}[]) => Promise<{items: Api.Verdict[]}>} */
export const judgeTiles = (items) => call("verdicts/batch", { body: { items } });

/**
 * @param {Api.Position & {placements: Api.Placement[], charges?: Api.Charge[]}} body
 * @returns {Promise<Api.Play>}
 */
export const judgePlay = (body) => call("plays", { body });

/**
 * @param {Api.Position & {rack: string[], limit: number}} body
 * @returns {Promise<{plays: Api.Hint[]}>}
 */
export const findHints = (body) => call("hints", { body });

/** @type {(body: Api.GameRequest) => Promise<Api.Admission>} */
export const createGame = (body) => call("games", { body });

/** @type {(body: {code: string, name?: string, watch?: boolean}) => Promise<Api.Admission>} */
export const joinGame = (body) => call("games/join", { body });

/** @type {(id: string, token: string | null, seat?: number | null) => Promise<Api.View>} */
export const viewGame = (id, token, seat) => call(`${game(id)}?seat=${seat ?? ""}`, { token });

/** @type {(id: string, token: string | null) => Promise<Api.View>} */
export const startGame = (id, token) => call(`${game(id)}/start`, { body: {}, token });

/** @type {(id: string, token: string | null, seat: number) => Promise<Api.Admission>} */
export const issueToken = (id, token, seat) =>
  call(`${game(id)}/tokens`, { body: { seat }, token });

/** @type {(id: string, token: string | null) => Promise<Api.Admission>} */
export const askForRematch = (id, token) => call(`${game(id)}/rematch`, { body: {}, token });

/** @type {(id: string) => Promise<{entries: Api.NotebookEntry[]}>} */
export const readNotebook = (id) => call(`${game(id)}/notebook`);

/**
 * A move whose answer is lost is sent again under the same key, and so is applied only once.
 * @param {string} id
 * @param {string | null} token
 * @param {Api.Move & {version: number}} body
 * @returns {Promise<Api.View>}
 */
export async function makeMove(id, token, body) {
  // Not randomUUID, which browsers withhold from a classroom's plain http:// address.
  const key = crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let tries = 1; ; tries++) {
    try {
      return await call(`${game(id)}/moves`, { body, token, key });
    } catch (error) {
      if (tries === MOVE_TRIES || !failedWith(error, "unreachable")) throw error;
    }
  }
}

/** The service's addresses that the browser itself fetches. */
export const urls = {
  /** @param {string} id */
  events: (id) => `v1/${game(id)}/events`,
  /** @param {string} id */
  record: (id) => `v1/${game(id)}/record`,
  /** @param {string} id @param {string} format */
  notebook: (id, format) => `v1/${game(id)}/notebook?format=${format}`,
  /** @param {string} code */
  qr: (code) => `v1/invitations/${code}/qr.svg`,
};
