// Which class and table this is, and for the teacher the way back to the class.

import { viewGame } from "../api/client.js";
import { knownClasses } from "../classes/known.js";
import { h, refill } from "../lib/dom.js";
import { links } from "../lib/links.js";
import { tableName } from "../lib/words.js";

/** @import { GameView } from "../api/types.js" */

/** Empty unless this browser teaches the table's class. @param {GameView} view */
export function wayBack({ id, classroom }) {
  const element = h("span", { class: "way-back" });
  // Only the teacher's token is told the class's id. The screen itself stays a spectator's.
  for (const { token } of knownClasses().filter(({ title }) => title === classroom?.title)) {
    viewGame(id, token).then(
      ({ classroom: own }) =>
        own?.id && refill(element, h("a", { href: links.class(own.id) }, "Back to the class")),
      () => {},
    );
  }
  return element;
}

/** @param {GameView} view */
export const placeLine = (view) =>
  view.classroom &&
  h(
    "p",
    { class: "place" },
    h("b", {}, tableName(view.classroom.table)),
    h("bdi", {}, view.classroom.title),
    wayBack(view),
  );
