import { createGame } from "../api/client.js";
import { teaching } from "../classes/teaching.js";
import { button, h, linkButton, refill, setTitle } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { confirmed } from "../parts/dialog.js";
import { errorLine, field, form, guarded, submitButton, VERBATIM } from "../parts/form.js";
import { setupForm } from "../parts/setup.js";
import { tileRow } from "../parts/tile.js";
import { todayCard } from "../player/today.js";
import { topicsCard } from "../puzzles/topics.js";
import { forgetTable, knownTables, seatName, sitDown } from "../table/seats.js";

const QUICK_ROUNDS = 8;
const STATUSES = {
  waiting: "Waiting for players",
  playing: "In play",
  finished: "Finished",
  left: "Moved to another table",
};

function codeForm() {
  const code = h("input", { ...VERBATIM, class: "code", required: true, maxlength: 20 });
  return form(
    () => location.assign(links.join(code.value.toUpperCase())),
    { class: "card stack" },
    h("h2", {}, "Join with a code"),
    h(
      "div",
      { class: "joined" },
      field("Homework, class or table code", code),
      submitButton("Join"),
    ),
  );
}

/** One tap to a short game with help at hand. @param {AbortSignal} signal */
function quickGame(signal) {
  const error = errorLine();
  const start = guarded(error, async (/** @type {boolean} */ isAlone) => {
    const me = { name: seatName() };
    const admission = await createGame({
      kind: isAlone ? "solitaire" : "pass_and_play",
      players: isAlone ? [me] : [me, { bot: "beginner" }],
      variants: ["junior"],
      rounds: QUICK_ROUNDS,
    });
    sitDown(admission, signal);
  });
  return h(
    "section",
    { class: "card stack" },
    h(
      "div",
      { class: "spread" },
      h("h2", {}, "Quick game"),
      h("p", { class: "quiet" }, `${QUICK_ROUNDS} turns, with hints`),
    ),
    h(
      "div",
      { class: "row" },
      button("Play alone", () => start(true), { class: "button primary" }),
      button("Play a bot", () => start(false)),
    ),
    error,
  );
}

/** @param {AbortSignal} signal */
function ownTables(signal) {
  const element = h("section", { class: "card stack" });

  /** @param {string} id */
  async function forget(id) {
    const consequence = "The game goes on, but only a seat link will bring this browser back.";
    if (!(await confirmed("Forget this table?", consequence, "Forget it"))) return;
    forgetTable(id);
    draw();
  }

  function draw() {
    const items = knownTables().map(({ id, title, status, seat, seen }) =>
      h(
        "li",
        {},
        h("a", { href: links.table(id) }, h("b", {}, title)),
        h(
          "p",
          { class: "row quiet" },
          `${STATUSES[status]}, ${new Date(seen).toLocaleDateString()}`,
          status === "finished" && h("a", { href: links.review(id, seat) }, "Review"),
          h("a", { href: links.notebook(id, seat) }, "Notebook"),
          button("Forget", () => forget(id), { class: "link" }),
        ),
      ),
    );
    refill(
      element,
      h("h2", {}, "Your tables"),
      items.length
        ? h("ul", { class: "ruled" }, items)
        : h("p", { class: "quiet" }, "Games that you start or join wait for you here."),
      h("a", { href: "#/review" }, "Open a saved game"),
    );
  }

  draw();
  addEventListener("forgotten", draw, { signal });
  return element;
}

const boxCard = () =>
  h(
    "section",
    { class: "card stack" },
    h("h2", {}, "On a real board"),
    h(
      "p",
      { class: "row" },
      linkButton("Print a box", "#/box"),
      linkButton("Keep score", "#/score"),
    ),
  );

/** @param {import("../main.js").Visit} visit */
export function homePage({ rules, signal }) {
  setTitle("Play");
  const [homework, teachers] = teaching(signal);
  const [example] = rules.reference_card;
  return h(
    "div",
    { class: "page home" },
    h(
      "div",
      { class: "hero" },
      h(
        "div",
        {},
        h("h1", {}, "The crossword game whose words are formulas"),
        h(
          "p",
          { class: "lead" },
          "Lay one tile for each atom. The referee checks the chemistry and draws what you made. ",
          h("a", { href: "#/guide" }, "How to play"),
        ),
      ),
      example &&
        h(
          "figure",
          {},
          tileRow(example.tiles),
          h("figcaption", {}, `spells ${example.display}, ${example.name}`),
        ),
    ),
    h(
      "div",
      { class: "shortcuts" },
      codeForm(),
      homework,
      quickGame(signal),
      topicsCard(signal),
      todayCard(signal),
    ),
    setupForm(rules, signal),
    h("div", { class: "shortcuts" }, ownTables(signal), teachers, boxCard()),
  );
}
