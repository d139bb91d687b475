// Lets the host remove a game, and its players' names with it.

import { deleteGame } from "../api/client.js";
import { button, h } from "../lib/dom.js";
import { confirmed } from "../parts/dialog.js";
import { errorLine, guarded } from "../parts/form.js";

/** @param {import("./connection.js").Connection} connection */
export function deletion(connection) {
  const { id, in_class: isInClass } = connection.view;
  if (isInClass) return null;
  const error = errorLine();
  const remove = guarded(error, async () => {
    const consequence = `Its names, moves and notebooks go for everyone${connection.view.rematch ? ", and so does its rematch" : ""}. This can't be undone.`;
    if (!(await confirmed("Delete this game?", consequence, "Delete it"))) return;
    await deleteGame(id, connection.token);
    await connection.refresh();
  });
  const element = h(
    "div",
    { class: "stack" },
    h("p", {}, button("Delete the game", remove)),
    error,
  );
  connection.watch(() => {
    element.hidden = !connection.view.host;
  });
  return element;
}
