import { h } from "../lib/dom.js";

/** The front page's card of topics. @param {AbortSignal} _signal */
export const topicsCard = (_signal) => h("section");
