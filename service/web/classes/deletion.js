import { deleteClass } from "../api/client.js";
import { confirmed } from "../parts/dialog.js";
import { forgetClass } from "./known.js";

/**
 * Asks first, and then leaves for the front page.
 * @param {import("../api/types.js").ClassView} view
 * @param {string} token
 */
export async function removeClass({ id, homework }, token) {
  const parts = homework ? "pupils' names, answers" : "tables, pupils' names, notebooks";
  const consequence = `Its ${parts} and report go for everyone. This can't be undone.`;
  if (
    !(await confirmed(`Delete this ${homework ? "homework" : "class"}?`, consequence, "Delete it"))
  )
    return;
  await deleteClass(id, token);
  forgetClass(id);
  location.replace("#/");
}
