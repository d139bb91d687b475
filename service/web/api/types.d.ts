// The parts of the API that this client uses. /openapi.json describes the whole of it.

export type Mode = "standard" | "theory";
export type Status = "known" | "hypothetical" | "rejected";
export type Direction = "across" | "down";
export type GameKind = "solitaire" | "pass_and_play" | "online";
export type ChallengeRule = "none" | "single" | "double" | "teach";
export type PremiumKind = "double_letter" | "triple_letter" | "double_word" | "triple_word";
export type Cell = [row: number, col: number];

export interface Problem {
  code: string;
  detail: string;
  field?: string;
  suggestions?: string[];
  cells?: Cell[];
}

export interface Ruleset {
  mode: Mode;
  variants: string[];
}

export interface Substance {
  name: string;
  cid: number | null;
  cas: string | null;
  evidence_note: string;
  isomers: { name: string; formula: string; species: string }[];
  isomer_count: number;
}

export interface Verdict {
  valid: boolean;
  status: Status;
  formula: string;
  display: string;
  charge: number;
  molar_mass: number;
  species: string;
  reason: { code: string; message: string };
  substance: Substance | null;
  charge_balance: {
    oxidation_states: { element: string; label: string; count: number }[];
    explanation: string;
  };
  structure: { description: string; sketch: string } | null;
  biological: boolean;
  suggestions: string[];
  notice?: string;
}

export interface SearchHit {
  name: string;
  display: string;
  species: string;
  lookup: string;
}

export interface Square {
  row: number;
  col: number;
}

export interface Placement extends Square {
  symbol: string;
  wild: boolean;
}

export interface Charge extends Square {
  direction: Direction;
  charge: number;
}

export interface Position extends Ruleset {
  board: Placement[];
  rules?: Scoring;
}

export interface Scoring {
  tile_values: Record<string, number>;
  full_reaction_bonus: number;
  biology_bonus: number;
}

export interface Bonus {
  name: string;
  points: number;
}

export interface Formula {
  cells: Cell[];
  arithmetic: string;
  verdict: Verdict;
}

export interface Play {
  valid: boolean;
  reason: { message: string; cells: Cell[] };
  score: number | null;
  formulas: Formula[];
  bonuses: Bonus[];
}

export interface Hint {
  placements: Placement[];
  score: number;
  formulas: Formula[];
}

export interface ChemicalElement {
  number: number;
  symbol: string;
  name: string;
  metal: boolean;
}

export interface BoxTile {
  symbol: string;
  name: string;
  points: number;
  count: number;
}

export interface Rules {
  board_size: number;
  rack_size: number;
  tiles: BoxTile[];
  premiums: (Square & { kind: PremiumKind })[];
  bonuses: { full_reaction: number; biology: number; clean_bench: number };
  ranks: { name: string; min_score: number | null }[];
  variants: { name: string; title: string; description: string }[];
  valencies: Record<string, number[]>;
  elements: ChemicalElement[];
  reference_card: { formula: string; display: string; name: string | null; tiles: string[] }[];
  bots: string[];
}

export type Sitter = { name: string } | { bot: string } | { open: true };

export interface GameRequest extends Ruleset {
  kind: GameKind;
  players: Sitter[];
  challenge: ChallengeRule;
  seed: number | null;
}

export interface Admission {
  id: string;
  token: string | null;
}

export interface Player {
  name: string | null;
  bot: string | null;
  open: boolean;
  score: number;
  tiles: number;
  resigned: boolean;
  swaps_left: number | null;
  challenges_left: number | null;
}

export interface Question {
  text: string;
  choices: string[];
  right: number | null;
  explanation: string | null;
}

export type Move =
  | { type: "play"; placements: Placement[]; charges: Charge[] }
  | { type: "exchange"; tiles: string[] }
  | { type: "answer"; choice: number }
  | { type: "pass" | "end" | "resign" | "accept" | "challenge" };

export interface PastFormula {
  arithmetic: string;
  status: Status;
  display: string;
  name: string | null;
  message: string;
}

export interface PastMove {
  version: number;
  seat: number | null;
  type: Move["type"] | "join" | "start" | "reseat";
  charges?: Charge[];
  timed_out?: boolean;
  outcome?: "pending" | "stands" | "taken_back";
  placements?: Placement[];
  score?: number;
  formulas?: PastFormula[];
  bonuses?: Bonus[];
  count?: number;
  question?: Question;
  choice?: number;
}

export interface Reckoning {
  played: number;
  leftover: number;
  collected: number;
  bonus: number;
  total: number;
  rack: string[];
}

export interface Result {
  ending: "went_out" | "passes" | "resignation" | "clean_bench" | "ended";
  winners: number[];
  rank: string | null;
  scores: Reckoning[];
}

export interface TableRules extends Ruleset, Scoring {
  challenge: ChallengeRule;
  tiles: BoxTile[];
  hints: boolean;
  preview: boolean;
}

export interface View {
  id: string;
  kind: GameKind;
  version: number;
  status: "waiting" | "playing" | "finished";
  phase: "waiting" | "play" | "challenge" | "answer" | "over";
  seat: number | null;
  host: boolean;
  turn: number | null;
  order: number[];
  actions: Move["type"][];
  board: Placement[];
  rack: string[] | null;
  players: Player[];
  bag: { size: number; unseen: Record<string, number> };
  moves: PastMove[];
  question: Question | null;
  clock: { running: boolean; seconds_left: number } | null;
  rules: TableRules;
  seed_chosen: boolean;
  code: string | null;
  invitation: string | null;
  rematch: string | null;
  result: Result | null;
}

export interface NotebookEntry {
  verdict: Verdict;
  player: string | null;
  points: number | null;
  times: number;
}
