import { deleteClass } from "../api/client.js";
import { confirmed } from "../parts/dialog.js";
import { forgetClass } from "./known.js";

/** Asks first, and then leaves for the front page. @param {string} id @param {string} token */
export async function removeClass(id, token) {
  const consequence =
    "Its tables, pupils' names, notebooks and report go for everyone. This can't be undone.";
  if (!(await confirmed("Delete this class?", consequence, "Delete it"))) return;
  await deleteClass(id, token);
  forgetClass(id);
  location.replace("#/");
}
