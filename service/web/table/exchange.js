import { button, h } from "../lib/dom.js";
import { counted } from "../lib/words.js";
import { ask } from "../parts/dialog.js";
import { errorLine, guarded } from "../parts/form.js";
import { tileButton } from "../parts/tile.js";

/** @import { RackTile } from "./bench.js" */

/**
 * Asks which tiles to give back, and exchanges them.
 * @param {import("./connection.js").Connection} connection
 * @param {import("./table-bench.js").TableBench} bench
 */
export async function exchangeTiles(connection, bench) {
  const { bag, players, seat, rules, last_round: isLast } = connection.view;
  const swaps = players[seat ?? 0].swaps_left;
  const cost = isLast
    ? "your last round, and so ends the game"
    : `one of your ${rules.rounds} rounds`;
  const chosen = bench.offered;

  /** @param {RackTile} tile */
  function toggle(tile) {
    const element = tileButton(
      tile.face,
      { points: bench.pointsOf(tile.face) },
      {
        "aria-pressed": "false",
        onclick: () => {
          if (!chosen.delete(tile)) chosen.add(tile);
          element.setAttribute("aria-pressed", String(chosen.has(tile)));
        },
      },
    );
    return h("div", { class: "slot" }, element);
  }

  await ask("Exchange tiles", (done) => {
    const error = errorLine();
    const exchange = guarded(error, async () => {
      await connection.move({ type: "exchange", tiles: [...chosen].map(({ face }) => face) });
      done(true);
    });
    return [
      h(
        "p",
        {},
        `Choose the tiles to give back. The bag holds ${counted(bag.size, "tile")}`,
        swaps === null
          ? ", and this takes your turn."
          : `; you have ${counted(swaps, "swap")} left.`,
        swaps !== null && rules.rounds && ` An exchange uses ${cost}.`,
      ),
      h("div", { class: "rack" }, bench.tiles.map(toggle)),
      error,
      button("Exchange", exchange, { class: "button primary" }),
    ];
  });
  chosen.clear();
}
