// The screen on which a real board's plays are copied and scored.

import { keepScore } from "../api/box.js";
import { announce, button, focusOn, h, linkButton, refill, setTitle } from "../lib/dom.js";
import { revisit } from "../lib/links.js";
import { steady } from "../lib/steady.js";
import { load, save } from "../lib/storage.js";
import { listed, MODES, WORD_LISTS } from "../lib/words.js";
import { choose, confirmed } from "../parts/dialog.js";
import { Bench } from "../table/bench.js";
import { Laying } from "../table/laying.js";
import { preview } from "../table/preview.js";
import { stacks } from "../table/rack.js";
import { outcome } from "../table/result.js";
import { askLeftovers } from "./ending.js";
import { DRAFT, keepGame, rulesetOf, undone } from "./keeper.js";
import { finalScores, standings, turnLines, turnList } from "./lines.js";
import { NOTEBOOK } from "./notebook.js";

/** @import { GameView, Rules, ScoreSheet, SheetTurn } from "../api/types.js" */
/** @import { Keeper, Kept } from "./keeper.js" */

const BAG_IS_EMPTY = "The bag should be empty by now. When a rack is cleared, press End.";

export function forgetButton(label = "Forget this game") {
  return button(label, async () => {
    const consequence =
      "Its names, scores and notebook leave this device, and a new game can start.";
    if (!(await confirmed("Forget this game?", consequence, "Forget it"))) return;
    keepGame(null);
    revisit();
  });
}

/** @param {ScoreSheet} sheet */
function headline({ players, turn, result }) {
  if (result) return outcome(/** @type {GameView} */ ({ players }), result);
  return turn === null ? "The game is over" : `${players[turn].name} to play`;
}

/** @param {Kept} kept @param {Rules} rules */
const rulesInWords = ({ mode, word_list = "all", tile_set }, { variants, tile_sets }) =>
  listed([
    mode === "standard" ? WORD_LISTS[word_list].title : `${MODES[mode].title} Mode`,
    ...tile_sets
      .filter(({ name }) => name === tile_set && name !== "standard")
      .map(({ title }) => title),
    ...variants.filter(({ active }) => active).map(({ title }) => title),
  ]);

/** @param {Keeper} keeper @param {Laying} laying @param {Rules} rules */
function turnButtons(keeper, laying, rules) {
  const { bench, hand, remarks } = laying;

  /** Keys and taps wait for it, so that the next play's tiles are not lost. @param {() => unknown} action */
  const attempt = (action) =>
    remarks.attempt(async () => {
      remarks.showWaiting(true);
      await Promise.resolve(action()).finally(() => remarks.showWaiting(false));
    });

  async function score() {
    if (!laying.isReady()) return;
    if (bench.placements.length > rules.rack_size)
      return remarks.complain(`A play lays at most ${rules.rack_size} tiles.`);
    /** @type {SheetTurn} */
    const turn = { type: "play", placements: bench.placements, charges: bench.charges };
    const kept = keeper.with(turn);
    const sheet = await keepScore(kept);
    if (keeper.signal.aborted) return; // or the question would open over another page
    const { reason } = sheet.lines[sheet.lines.length - 1];
    if (reason?.code === "valid_play") return keeper.become(kept, sheet);
    remarks.showWaiting(false);
    /** @type {[string, () => unknown][]} */
    const options = [["Take it back and try again", () => laying.recall()]];
    if (sheet.players.length > 1)
      options.push([
        "Take it back and lose the turn",
        () => keeper.become(keeper.with({ ...turn, taken_back: true })),
      ]);
    options.push(["Count it anyway", () => keeper.become(kept, sheet)]);
    await (await choose("The referee rejects this", reason?.message ?? "", options))?.();
  }

  /** A play comes back as tiles that are only laid, so that one wrong tile is soon put right. */
  async function undo() {
    const { turns, end } = keeper.kept;
    const { placements, charges } = (!end && turns[turns.length - 1]) || {};
    await keeper.become(undone(keeper.kept));
    bench.layOut((placements ?? []).map(({ wild = false, ...tile }) => ({ ...tile, wild })));
    bench.stateCharges(charges ?? []);
  }

  /** A slip of the finger must not lose a play that was being copied. */
  function isClear() {
    if (bench.placements.length)
      remarks.complain("First score the tiles that are laid, or clear them.");
    return !bench.placements.length;
  }

  function end() {
    remarks.showWaiting(false);
    return isClear() && askLeftovers(keeper, rules);
  }

  let isBusy = false;
  /** A second press that comes before the answer would take the next player's turn. @param {() => unknown} action */
  function press(action) {
    if (isBusy) return;
    isBusy = true;
    hand.backlog.add(async () => {
      await attempt(action);
      isBusy = false;
    });
  }

  /** @param {string} label @param {() => unknown} action @param {(sheet: ScoreSheet) => unknown} isOpen */
  function control(label, action, isOpen) {
    const element = button(label, () => press(action));
    keeper.watch(() => {
      element.disabled = !isOpen(keeper.sheet);
    });
    return element;
  }

  /** @param {string} label @param {"exchange" | "pass"} type */
  const noPlay = (label, type) =>
    control(
      label,
      () => isClear() && keeper.become(keeper.with({ type })),
      ({ actions }) => actions.includes(type),
    );

  const canPlay = (/** @type {ScoreSheet} */ { actions }) => actions.includes("play");
  const primary = control("Score", score, canPlay);
  primary.classList.add("primary");
  const element = h(
    "div",
    { class: "controls" },
    control("Clear", () => laying.recall(), canPlay),
    control("Undo", undo, ({ lines, result }) => lines.length || result),
    noPlay("Exchange", "exchange"),
    keeper.sheet.players.length > 1 && noPlay("Pass", "pass"),
    control("End", end, ({ result }) => !result),
    primary,
  );
  return {
    element,
    score: () => attempt(score),
    undo: () => press(undo),
    end: () => press(end),
  };
}

/** What stands in for the tiles and buttons once no turn is left. @param {ScoreSheet} sheet @param {{undo: () => unknown, end: () => unknown}} actions */
function closingPanel(sheet, { undo, end }) {
  const { result } = sheet;
  return h(
    "section",
    { class: "card stack result", "aria-label": "Result" },
    result
      ? finalScores(sheet, result)
      : h("p", {}, "Everyone kept passing. The tiles left on each rack now count against it."),
    h(
      "p",
      { class: "row" },
      result
        ? linkButton("Lab notebook", NOTEBOOK, { class: "button primary" })
        : button("Enter the tiles left", end, { class: "button primary" }),
      button("Undo", undo),
      result && forgetButton("New game"),
    ),
  );
}

/** @param {Keeper} keeper @param {Rules} rules Those of its game. */
export function scoreScreen(keeper, rules) {
  const { signal } = keeper;
  const draft = load(DRAFT);
  const bench = new Bench(rules, { board: keeper.sheet.board, rack: null });
  const laying = new Laying(bench);
  const { board, hand, remarks, typist } = laying;
  const buttons = turnButtons(keeper, laying, rules);
  const position = () => ({ ...rulesetOf(keeper.kept), board: bench.board });
  const [tiles, verdict] = [stacks(hand), preview(board, { position }).element];
  const [title, scores, turns] = [h("h1"), h("div"), h("div")];
  const [prompts, recent] = [h("div", { class: "prompts" }), h("div", { class: "recent" })];
  const notebook = linkButton("Lab notebook", NOTEBOOK);
  const screen = h(
    "div",
    { class: "game scoring" },
    h("div", { class: "standing" }, h("div", { class: "spread" }, title), scores),
    board.element,
    h(
      "div",
      { class: "bench" },
      h("div", {}, tiles, buttons.element, prompts),
      h("div", {}, remarks.element, verdict, recent),
    ),
    h(
      "section",
      { class: "tabs", "aria-label": "Score sheet", tabindex: 0 },
      h("h2", {}, "Score sheet"),
      h("p", { class: "quiet" }, rulesInWords(keeper.kept, rules)),
      h("p", { class: "row" }, notebook, forgetButton()),
      turns,
    ),
  );
  laying.listen(screen, { play: buttons.score, signal, isOpen: () => !tiles.hidden });

  function draw() {
    const { sheet, kept } = keeper;
    const [isOver, last] = [sheet.turn === null, sheet.lines[sheet.lines.length - 1]];
    const latest = kept.turns.filter((turn) => turn.placements && !turn.taken_back).pop();
    typist.forget();
    bench.setUp({ board: sheet.board, rack: isOver ? [] : null, latest: latest?.placements ?? [] });
    hand.rest();
    screen.dataset.scene = isOver ? "result" : "play";
    title.textContent = headline(sheet);
    tiles.hidden = buttons.element.hidden = verdict.hidden = isOver;
    notebook.hidden = sheet.result !== null;
    refill(scores, standings(sheet));
    refill(turns, turnList(sheet));
    refill(prompts, isOver && closingPanel(sheet, buttons));
    refill(
      recent,
      !isOver && [
        ...(last ? turnLines(sheet, last) : []),
        !sheet.bag && h("p", { class: "notice" }, BAG_IS_EMPTY),
      ],
    );
    setTitle(title.textContent);
    if (!screen.isConnected) return;
    announce([...recent.children, title].map((line) => line.textContent).join(" "));
    // Never onto a button, which a second Enter would press.
    if (isOver) focusOn(prompts);
    else board.focus({ preventScroll: true });
    scrollTo(0, 0);
    steady();
  }

  keeper.watch(draw);
  bench.layOut(draft?.placements ?? []);
  bench.stateCharges(draft?.charges ?? []);
  bench.watch(() => {
    const { placements, charges } = bench;
    save(DRAFT, placements.length ? { placements, charges } : null);
  });
  document.body.classList.add("at-table");
  signal.addEventListener("abort", () => document.body.classList.remove("at-table"));
  return screen;
}
