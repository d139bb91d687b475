// The moves so far, in words.

import { h } from "../lib/dom.js";
import { bonusName, chargeName, counted, listed } from "../lib/words.js";
import { markedName, statusBadge } from "../parts/verdict.js";
import { questionSketch } from "./challenge.js";
import { hostTitle } from "./players.js";

/** @import { FormedBody, GameView, MoveBody, QuestionBody } from "../api/types.js" */

const OUTCOMES = { pending: "", stands: " The play stands.", taken_back: " The play comes off." };

/** The tiles of each formula of a play. @param {MoveBody} play */
const spellings = ({ lines = [] }) => lines.map((symbols) => symbols.join("·"));

/** @param {MoveBody} move */
function played(move) {
  const { charges = [], formulas = [], outcome, score = 0 } = move;
  const stated = charges.length ? ` with ${listed(charges.map(chargeName))}` : "";
  const laid = `laid ${listed(spellings(move))}${stated}`;
  if (outcome === "pending") return `${laid}.`;
  if (outcome === "taken_back") return `${laid}, which was taken back.`;
  const made = formulas.map(({ display, status }, place) => {
    // A rejected O·H·H is displayed as H₂O, which would seem to reject water.
    if (status === "rejected") return `${spellings(move)[place]} (rejected)`;
    return status === "known" ? display : `${display} (${status})`;
  });
  return `played ${listed(made)} for ${counted(score, "point")}.`;
}

/** @param {MoveBody} move */
function answered({ question, choice = 0 }) {
  if (!question) return "answered."; // the same formula is being asked about again
  const verdict = question.right === choice ? "right" : "wrong";
  if (question.right_sketch) return `chose ${verdict === "right" ? "the" : "a"} ${verdict} sketch.`;
  return `answered “${question.choices[choice]}”, which is ${verdict}.`;
}

/** The right answer, and why. @param {QuestionBody} question */
const solution = ({ explanation, right_sketch: svg }) =>
  h(
    "span",
    { class: svg && "solution" },
    svg && questionSketch(svg, "The right sketch"),
    ` ${explanation}`,
  );

/** @param {MoveBody} move @param {GameView} view */
function amended({ amendment: now, version }, { moves }) {
  if (!now) return "";
  const was = moves.filter((move) => move.amendment && move.version < version).pop()?.amendment;
  const [before, after] = [was ?? { allowed: [], banned: [] }, now];
  /** @param {string} verb @param {string[]} formulas @param {string[]} others */
  function clause(verb, formulas, others) {
    const changed = formulas.filter((formula) => !others.includes(formula));
    return changed.length ? [`${verb} ${listed(changed)}`] : [];
  }
  const changes = [
    ...clause("allowed", after.allowed, before.allowed),
    ...clause("banned", after.banned, before.banned),
    ...clause(
      "no longer lists",
      [...before.allowed, ...before.banned],
      [...after.allowed, ...after.banned],
    ),
  ];
  // The first amendment also tells of the lists that the class began with.
  if (!was && changes.length && !now.preview) changes.push("turned the preview of verdicts off");
  // Each amendment changes a list or the preview, and never both.
  return `${listed(changes) || `turned the preview of verdicts ${now.preview ? "on" : "off"}`}.`;
}

/** @type {Partial<Record<MoveBody["type"], (move: MoveBody, view: GameView) => string>>} */
const DEEDS = {
  play: played,
  answer: answered,
  exchange: ({ count = 0 }) => `exchanged ${counted(count, "tile")}.`,
  pass: ({ timed_out: late }) => (late ? "ran out of time." : "passed."),
  accept: ({ timed_out: late }) => (late ? "ran out of time to challenge." : "accepted."),
  challenge: () => "challenged.",
  resign: () => "resigned.",
  end: () => "ended the game.",
  amend: amended,
  reseat: (_, view) =>
    view.in_class ? "was reseated by the teacher." : "was given a new seat link by the host.",
  host: () => "became a host, since the host was away.",
  join: () => "has joined this table.",
  rename: () => "took this name.",
  withdraw: () => "who had not played has left this table.",
  skip: ({ outcome }, view) =>
    `was skipped by the ${hostTitle(view)}.${outcome ? OUTCOMES[outcome] : ""}`,
  replace: () => "is away, so a bot stands in.",
  reclaim: () => "is back.",
  remove: (_, view) => (view.in_class ? "has left this table." : "was removed by the host."),
  last_round: () => "called the last round.",
  end_now: () => "ended the game.",
  pause: () => "paused the game.",
  resume: () => "resumed the game.",
};

/** @param {MoveBody} move */
const isResponse = ({ type }) => type === "challenge" || type === "answer";

/**
 * What came of a challenge, whose turn it cost, and why.
 * @param {GameView} view @param {MoveBody} response
 */
function consequence({ moves, players, rules }, response) {
  const play = moves.filter((move) => move.lines && move.version < response.version).pop();
  if (!play || !response.outcome) return null;
  const name = (/** @type {MoveBody} */ { seat }) => h("bdi", {}, players[seat ?? 0].name);
  if (response.outcome === "stands") {
    const cost = rules.challenge === "double" ? [" ", name(response), " loses a turn."] : [];
    return [OUTCOMES.stands, ...cost];
  }
  const faults = (play.formulas ?? []).flatMap(({ status, message }, place) =>
    status === "rejected" ? ` ${spellings(play)[place]}: ${message}` : [],
  );
  return [OUTCOMES.taken_back, " ", name(play), " loses that turn.", ...faults];
}

/** @param {GameView} view @param {MoveBody} move */
function doer(view, { type, seat }) {
  if (type === "withdraw") return "A pupil"; // the seat is now nobody's, or another's
  return seat === null ? `The ${hostTitle(view)}` : view.players[seat].name;
}

/** @param {GameView} view @param {MoveBody} move */
const sentence = (view, move) =>
  h(
    "p",
    {},
    h("b", {}, h("bdi", {}, doer(view, move))),
    ` ${DEEDS[move.type]?.(move, view)}`,
    isResponse(move) && consequence(view, move),
    move.question && solution(move.question),
  );

/** @param {FormedBody} formula */
const working = ({ display, name, status, arithmetic, message }) =>
  h(
    "p",
    { class: "quiet" },
    status !== "known" && [statusBadge(status), " "],
    status === "rejected" ? message : `${markedName({ name, status }) ?? display}: ${arithmetic}`,
  );

/** @param {GameView} view */
function deeds({ moves, in_class: isInClass }) {
  const start = moves.findIndex(({ type }) => type === "start");
  // Only one who joins after the start is news.
  return moves.filter(
    ({ type }, n) => type in DEEDS && (type !== "join" || (isInClass && n > start)),
  );
}

/** The moves after a version, one paragraph each. @param {GameView} view @param {number} version */
export const movesSince = (view, version) =>
  deeds(view)
    .filter((move) => move.version > version)
    .map((move) => sentence(view, move));

/**
 * About a round of moves, the latest first: more with challenges, so that a solution outlasts a bot's
 * quick reply. What a later line or the challenge prompt says too is left out, and during a
 * question so is an earlier one's solution, which might answer it.
 * @param {GameView} view
 */
export function recentMoves(view) {
  const count = view.rules.challenge === "none" ? view.order.length : view.order.length + 1;
  const isRepeat = (/** @type {MoveBody} */ { type, outcome, timed_out: late }) =>
    (type === "accept" && !late) ||
    (type === "challenge" && !outcome && !view.question) ||
    (type === "play" && outcome === "taken_back") ||
    (outcome === "pending" && view.actions.includes("accept"));
  return deeds(view)
    .filter((move) => !isRepeat(move) && !(view.question && move.type === "answer"))
    .slice(-count)
    .reverse()
    .map((move) => sentence(view, move));
}

/** The latest first. @param {GameView} view */
export function moveHistory(view) {
  const items = deeds(view).map((move) =>
    h(
      "li",
      {},
      sentence(view, move),
      move.formulas?.map(working),
      move.outcome === "stands" &&
        move.bonuses?.map((bonus) => h("p", { class: "quiet" }, bonusName(bonus))),
    ),
  );
  return items.length
    ? h("ol", { class: "ruled", reversed: true }, items.reverse())
    : h("p", { class: "empty" }, "Nobody has moved yet.");
}
