import { h } from "../lib/dom.js";

/** @param {import("../main.js").Visit} _visit */
export const setHomeworkPage = (_visit) => h("div");
