// The data that Python sends. Only the type checker reads this file.
// Pyodide sends Python's None as undefined, so test for it with `== null`, which takes both.

export type Side = "black" | "white";

/** Something drawn on a square. `kind` picks its look, and `label` says it to a screen reader. */
export interface Mark {
  kind: string;
  label: string;
  text?: string;
}

export interface BoardView {
  /** X, O or - for each square, in reading order. */
  cells: string;
  turn?: Side;
  /** The discs that each legal move would flip. */
  legal?: Record<string, string[]>;
  /** Whether to draw the dots and the preview of the flips. */
  showMoves?: boolean;
  last?: string | null;
  marks?: Record<string, Mark>;
}

/** See play_state.py. */
export interface PlayState {
  revision: number;
  activity: "waiting" | "hinting" | "thinking" | "paused" | "over";
  cells: string;
  turn: Side;
  legal: Record<string, string[]>;
  last: string | null;
  hint: string | null;
  winner: Side | null;
  score: Record<Side, number>;
  seats: Record<Side, string>;
  choices: [string, string][];
  status: string;
  story: string;
  passed: boolean;
  notice: string;
  trouble: { title: string; detail: string } | null;
  printed: string;
  moves: string[];
  firstMover: Side;
  ply: number;
  transcript: string;
  canUndo: boolean;
  canRedo: boolean;
  why: WhyState | null;
  shelf: Shelf;
  canReview: boolean;
  review: ReviewState | null;
}

/** See shelf.py. */
export interface Shelf {
  count: number;
  place: number;
  title: string;
  problem: string;
  saved: string;
  setUps: number;
}

/** Asks Python to do something. */
export type Send = (action: string, details?: Record<string, unknown>) => void;

/** See inspection_state.py. */
export interface Terms {
  rows: {
    name: string;
    counts: string;
    weight: string;
    text: string;
    size: number;
    marks: Record<string, Mark>;
  }[];
  total: string;
  phase: string;
}

export interface Candidate {
  move: string;
  line: string;
  cells: string;
  order: Record<string, number>;
  terms: Terms;
}

export interface Findings {
  me: string;
  opponent: string;
  value: string;
  blackShare: number;
  moves: { move: string; value: string; isBest: boolean }[];
  now: Terms;
  compared: Candidate[];
  reason: string;
}

export interface Inspection {
  busy: boolean;
  trouble: { title: string; detail: string } | null;
  depth: string;
  depths: [string, string][];
  found: Findings | null;
}

/** See why.py. */
export interface WhyState {
  now: Inspection;
  last: (Inspection & { title: string; search: string }) | null;
}

/** See inspector.py. */
export interface InspectorState {
  cells: string;
  last: string | null;
  summary: string;
  ply: number;
  plies: number;
  inspection: Inspection;
}

/** See stepper_state.py. A node's id is its moves from the root, with spaces between. */
export interface TreeNode {
  id: string;
  title: string;
  label: string;
  state: "future" | "active" | "done" | "pruned" | "needless" | "missed";
  x: number;
  width: number;
  line: "best" | "path" | "";
  open: boolean | null;
}

export interface TreeState {
  caption: string;
  summary: string;
  note: string;
  traceback: string;
  step: number;
  lastStep: number;
  depth: number;
  nodes: TreeNode[];
  layout: { width: number; height: number; row: number; box: number };
  sides: string[];
  current: string;
  pickedStep: number | null;
  sentence: string;
  cutOff: boolean;
  cells: string | null;
  facts: [string, string][];
  source: { lines: string[]; running: number } | null;
  canQuiz: boolean;
  quiz: boolean;
  question: { text: string; choices: string[] } | null;
  feedback: string;
  tally: string;
}

/** One board of a line of play. See frames.py. */
export interface Frame extends BoardView {
  caption: string;
}

/** See practice.py. */
export interface PuzzleState {
  board: string;
  title: string;
  question: string;
  status: "open" | "busy" | "right" | "wrong";
  busy: boolean;
  isMarking: boolean;
  turn: Side;
  legal: Record<string, string[]>;
  frames: Frame[];
  feedback: string;
  moral: string;
  hints: string[];
  hasMoreHints: boolean;
  hasPrevious: boolean;
  hasNext: boolean;
}

/** See reviewing.py. */
export interface ReviewState {
  title: string;
  done: number;
  total: number;
  busy: boolean;
  found: Reviewed | null;
  exploring: Explored | null;
  practice: PuzzleState | null;
}

export interface Reviewed {
  graph: string;
  caveat: string;
  place: number;
  grade: string;
  headline: string;
  reason: string;
  played: ShownLine;
  best: ShownLine;
  sides: { side: Side; canPractise: boolean; slips: Slip[] }[];
}

export interface ShownLine {
  title: string;
  moves: string;
  frames: Frame[];
}

export interface Slip {
  place: number;
  label: string;
  grade: string;
  turns: boolean;
}

/** See exploring.py. */
export interface Explored extends Frame {
  moves: string;
  text: string;
}
