import { h } from "../lib/dom.js";

/** @param {import("../main.js").Visit} _visit */
export const collectionPage = (_visit) => h("div");
