import { h, linkButton, setTitle } from "../lib/dom.js";

/** Takes the place of a page whose game or class is gone. @param {"game" | "class"} what */
export function deletedNotice(what) {
  setTitle("Deleted");
  return h(
    "div",
    { class: "page narrow stack" },
    h("h1", {}, `This ${what} has been deleted`),
    h("p", {}, "Its names and moves are gone from the server."),
    h("p", {}, linkButton("Go to the start", "#/")),
  );
}
