// Keeps the score of a game on a real board.

import { keepScore } from "../api/box.js";
import { ApiError, failedWith, readRules } from "../api/client.js";
import { button, h, setTitle } from "../lib/dom.js";
import { revisit } from "../lib/links.js";
import { KEPT, Keeper, keepGame, keptGame, rulesetOf, undone } from "../score/keeper.js";
import { scoreNotebook } from "../score/notebook.js";
import { forgetButton, scoreScreen } from "../score/screen.js";
import { scoreSetup } from "../score/setup.js";

/** As when the host has changed the tile set since. @param {import("../score/keeper.js").Kept} kept @param {string} why */
function unscorable(kept, why) {
  function undo() {
    keepGame(undone(kept));
    revisit();
  }
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, "This game can't be scored"),
    h("p", {}, why),
    h(
      "p",
      { class: "row" },
      button("Try again", revisit),
      kept.turns?.length > 0 && button("Undo the last turn", undo),
      forgetButton(),
    ),
  );
}

/** @param {import("../main.js").Visit} visit */
export async function scorePage(visit) {
  const { query, signal } = visit;
  setTitle("Keep the score");
  // Another tab's turn must not be overwritten by this one's.
  addEventListener("storage", ({ key }) => key?.endsWith(KEPT) && revisit(), { signal });
  const kept = keptGame();
  if (!kept) return scoreSetup(visit);
  let sheet, rules;
  try {
    [sheet, rules] = await Promise.all([keepScore(kept), readRules(rulesetOf(kept))]);
  } catch (error) {
    if (!(error instanceof ApiError) || failedWith(error, "unreachable", "busy")) throw error;
    return unscorable(kept, error.message);
  }
  if (signal.aborted) return h("div");
  const [keeper, whose] = [new Keeper(kept, sheet, signal), query.get("notebook")];
  return whose === null ? scoreScreen(keeper, rules) : scoreNotebook(keeper, whose);
}
