// The data that Python sends. Only the type checker reads this file.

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
}

/** Asks Python to do something. */
export type Send = (action: string, details?: Record<string, unknown>) => void;
