// The calls about a game on a real board.

import { call } from "./client.js";

/** @import * as Api from "./types.js" */

/** @type {(body: Api.ScoreSheetRequest) => Promise<Api.ScoreSheet>} */
export const keepScore = (body) => call("score-sheets", { body });

/** @type {(body: Api.NotebookRequest) => Promise<Api.Notebook>} */
export const renderNotebook = (body) => call("notebooks/render", { body });

/** @type {(body: Api.NotebookRequest, format: "csv" | "sdf") => Promise<Blob>} */
export const notebookFile = (body, format) => call(`notebooks/render?format=${format}`, { body });
