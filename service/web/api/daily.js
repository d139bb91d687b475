// The calls about a date's puzzle and deal.

import { call } from "./client.js";

/** @import * as Api from "./types.js" */

/** @type {(date: string) => Promise<Api.Daily>} */
export const readDaily = (date) => call(`daily/${date}`);

/** @type {(date: string, name: string) => Promise<Api.Admission>} */
export const startDeal = (date, name) => call(`daily/${date}/games`, { body: { name } });
