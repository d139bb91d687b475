// How the pages call the service. URLs are relative, so a proxy may mount the service anywhere.

/** @import * as Api from "./types.js" */

const TIMEOUT_MS = 20_000;
const SHEET_TIMEOUT_MS = 150_000;
const TRIES = 3;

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

/** @type {(() => void)[]} */
const awaitingContact = [];

/** Calls back once, when the service next answers anything. @param {() => void} callback */
export const onContact = (callback) => awaitingContact.push(callback);

/**
 * @template T
 * @param {string} path
 * @param {{body?: object, token?: string | null, key?: string, method?: string, wait?: number}}
 *   [options] A body makes it a POST.
 * @returns {Promise<T>}
 */
export async function call(
  path,
  { body, token, key, method = body ? "POST" : "GET", wait = TIMEOUT_MS } = {},
) {
  const headers = new Headers();
  if (body) headers.set("Content-Type", "application/json");
  if (token) headers.set("Authorization", `Bearer ${token}`);
  if (key) headers.set("Idempotency-Key", key);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), wait);
  let response, answer;
  try {
    response = await fetch(`v1/${path}`, {
      method,
      headers,
      body: body && JSON.stringify(body),
      signal: patience.signal,
    });
    const isDownload = response.headers.get("Content-Disposition")?.startsWith("attachment");
    if (response.status !== 204) answer = await (isDownload ? response.blob() : response.json());
  } catch {
    const detail = "The referee can't be reached. Check the connection and try again.";
    throw new ApiError({ code: "unreachable", detail });
  } finally {
    clearTimeout(timer);
  }
  for (const callback of awaitingContact.splice(0)) callback();
  if (!response.ok) throw new ApiError(answer);
  return answer;
}

// Not randomUUID, which browsers withhold from a classroom's plain http:// address.
export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

/**
 * A request whose answer is lost is sent again under the same key, and so is applied only once.
 * @type {typeof call}
 */
export async function callOnce(path, { key = newKey(), ...options } = {}) {
  for (let tries = 1; ; tries++) {
    try {
      return await call(path, { ...options, key });
    } catch (error) {
      if (tries === TRIES || !failedWith(error, "unreachable")) throw error;
    }
  }
}

/** @param {string} id */
export const gamePath = (id) => `games/${encodeURIComponent(id)}`;

/** @type {(ruleset?: Api.Ruleset) => Promise<Api.Rules>} */
export const readRules = (ruleset = { mode: "standard", variants: [] }) => {
  const { mode, variants, tile_set = "standard", word_list = "all" } = ruleset;
  const query = new URLSearchParams({ mode, variants: variants.join(), tile_set, word_list });
  return call(`rules?${query}`);
};

/** @type {(name: string, q?: string) => Promise<Api.WordListBody>} */
export const readWordList = (name, q = "") =>
  call(`word-lists/${encodeURIComponent(name)}?${new URLSearchParams({ q })}`);

/** @type {(text: string) => Promise<Api.OwnListBody>} */
export const readOwnList = (text) => call("own-lists", { body: { text } });

/** @type {(q: string, species: string, ruleset: Api.Ruleset) => Promise<Api.Lookup>} */
export const lookUp = (q, species, { variants, ...rules }) =>
  call(`lookup?${new URLSearchParams({ q, species, ...rules, variants: variants.join() })}`);

/** @type {(body: Api.VerdictRequest) => Promise<Api.Verdict>} */
export const judgeRow = (body) => call("verdicts", { body });

/** @type {(items: Api.VerdictRequest[]) => Promise<{items: Api.Verdict[]}>} */
export const judgeTiles = (items) => call("verdicts/batch", { body: { items } });

/** @type {(text: string, variants: string[]) => Promise<Api.WaysBody>} */
export const listStructures = (text, variants) =>
  call(`formulas/${encodeURIComponent(text)}/structures?limit=50&variants=${variants.join()}`);

/** @type {(body: Api.SheetRequest) => Promise<Api.ProposalBody>} */
export const proposeLayout = (body) => call("marks/layout", { body, wait: SHEET_TIMEOUT_MS });

/** @type {(body: Api.SheetRequest) => Promise<Api.SheetBody>} */
export const markSheet = (body) => call("marks", { body, wait: SHEET_TIMEOUT_MS });

/** @type {(body: Api.SheetRequest) => Promise<Blob>} */
export const markedSheet = (body) => call("marks?format=file", { body, wait: SHEET_TIMEOUT_MS });

/** @type {(body: Api.PlayRequest) => Promise<Api.PlayRuling>} */
export const judgePlay = (body) => call("plays", { body });

/** @type {(body: Api.TypingRequest) => Promise<Api.TypingBody>} */
export const layTyped = (body) => call("plays/typed", { body });

/** @type {(id: string, token: string | null, body: Api.AttemptRequest) => Promise<void>} */
export const noteAttempt = (id, token, body) => call(`${gamePath(id)}/attempts`, { body, token });

/** @type {(id: string, token: string | null, body: Api.StepRequest) => Promise<Api.SteppedHint>} */
export const takeHint = (id, token, body) => callOnce(`${gamePath(id)}/hints`, { body, token });

/** @type {(body: Api.GameRequest) => Promise<Api.Admission>} */
export const createGame = (body) => call("games", { body });

/** @type {(code: string) => Promise<Api.Admission>} */
export const findGame = (code) => call("games/join", { body: { code, watch: true } });

/** @type {(body: Api.JoinRequest, key: string) => Promise<Api.Admission>} */
export const joinGame = (body, key) => callOnce("games/join", { body, key });

/** @type {(id: string, token: string | null, seat?: number | null) => Promise<Api.GameView>} */
export const viewGame = (id, token, seat) =>
  call(`${gamePath(id)}?seat=${seat ?? ""}&alone=true`, { token });

/** @type {(id: string, token: string | null) => Promise<Api.GameView>} */
export const startGame = (id, token) => call(`${gamePath(id)}/start`, { body: {}, token });

/** @type {(id: string, token: string | null, seat: number) => Promise<Api.Admission>} */
export const issueToken = (id, token, seat) =>
  call(`${gamePath(id)}/tokens`, { body: { seat }, token });

/** @type {(id: string, token: string | null) => Promise<Api.SeatLink>} */
export const linkToSeat = (id, token) => call(`${gamePath(id)}/link`, { body: {}, token });

/** @type {(id: string, token: string | null, seats?: number[]) => Promise<Api.Admission>} */
export const joinRematch = (id, token, seats) =>
  callOnce(`${gamePath(id)}/rematch/join`, { body: { seats }, token });

/** @type {(id: string, query?: Record<string, string>) => Promise<Api.Notebook>} */
export const readNotebook = (id, query) =>
  call(`${gamePath(id)}/notebook?${new URLSearchParams(query)}`);

/** @type {(id: string, token: string, name: string, seat: number) => Promise<Api.GameView>} */
export const renamePlayer = (id, token, name, seat) =>
  call(`${gamePath(id)}/name`, { body: { name, seat }, token });

/** @type {(id: string, token: string | null, body: Api.MoveRequest) => Promise<Api.GameView>} */
export const makeMove = (id, token, body) => callOnce(`${gamePath(id)}/moves`, { body, token });

/**
 * @param {string} id
 * @param {string | null} token
 * @param {Api.InterventionRequest} body
 * @returns {Promise<Api.GameView>}
 */
export const intervene = (id, token, body) =>
  callOnce(`${gamePath(id)}/interventions`, { body, token });

/** @type {(id: string, token: string | null) => Promise<void>} */
export const deleteGame = (id, token) => call(gamePath(id), { method: "DELETE", token });

/** @param {string} id */
export const classPath = (id) => `classes/${encodeURIComponent(id)}`;

/** @type {(body: Api.ClassRequest) => Promise<Api.Admission>} */
export const createClass = (body) => call("classes", { body });

/** @type {(code: string, tokens: string[]) => Promise<Api.FoundClass>} */
export const findClass = (code, tokens) => call("classes/find", { body: { code, tokens } });

/** @type {(body: Api.ClassJoinRequest, key: string) => Promise<Api.ClassAdmission>} */
export const joinClass = (body, key) => callOnce("classes/join", { body, key });

/** @type {(body: Api.ClaimRequest, key: string) => Promise<Api.ClaimTicket>} */
export const claimSeat = (body, key) => callOnce("classes/claims", { body, key });

/** @type {(code: string, token: string) => Promise<void>} */
export const cancelClaim = (code, token) =>
  call("classes/claims/cancel", { body: { code, token } });

/** @type {(id: string, token: string) => Promise<Api.ClassView>} */
export const viewClass = (id, token) => call(classPath(id), { token });

/** @type {(id: string, token: string, body: Api.ActionRequest) => Promise<Api.ClassView>} */
export const actOnClass = (id, token, body) =>
  callOnce(`${classPath(id)}/actions`, { body, token });

/** @type {(id: string, token: string) => Promise<Api.SeatLink>} */
export const linkToClass = (id, token) => call(`${classPath(id)}/link`, { body: {}, token });

/** @type {(id: string, token: string) => Promise<Api.ReportBody>} */
export const readReport = (id, token) => call(`${classPath(id)}/report`, { token });

/** @type {(id: string, token: string, rows?: "details" | "pupils") => Promise<Blob>} */
export const reportSheet = (id, token, rows = "details") =>
  call(`${classPath(id)}/report?format=csv&rows=${rows}`, { token });

/** @type {(id: string, token: string) => Promise<void>} */
export const deleteClass = (id, token) => call(classPath(id), { method: "DELETE", token });

/** The service's addresses that the browser itself fetches. */
export const urls = {
  /** @param {string} id */
  events: (id) => `v1/${gamePath(id)}/events`,
  /** @param {string} id */
  classEvents: (id) => `v1/${classPath(id)}/events`,
  /** @param {string} id */
  record: (id) => `v1/${gamePath(id)}/record`,
  /** @param {string} id @param {Record<string, string>} query */
  notebook: (id, query) => `v1/${gamePath(id)}/notebook?${new URLSearchParams(query)}`,
  /** @param {string} code */
  qr: (code) => `v1/invitations/${code}/qr.svg`,
};
