// The API's types, which `npm run types` generates, and the client's names for parts of them.
import type * as Api from "./openapi.js";

export type * from "./openapi.js";
export type Cell = Api.FormulaBody["cells"][number];
export type Square = Pick<Api.LaidTile, "row" | "col">;
export type Ruleset = Pick<Api.TableRules, "mode" | "variants"> &
  Pick<TableOptions, "tile_set" | "word_list">;
export type TableOptions = Omit<Api.GameRequest, "kind" | "players">;
export type Move = Omit<Api.MoveRequest, "version">;
export type Problem = Omit<Api.ProblemBody, "title" | "status">;
