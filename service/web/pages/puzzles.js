import { h } from "../lib/dom.js";

/** @param {import("../main.js").Visit} _visit */
export const puzzlesPage = (_visit) => h("div");
