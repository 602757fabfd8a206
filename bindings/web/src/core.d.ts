export type Verdict =
  | "no_answer"
  | "number_unreadable"
  | "unit_missing"
  | "unit_unreadable"
  | "unit_ambiguous"
  | "dimension_wrong"
  | "numeric_off"
  | "correct";

/** A row of `dimgrade grade --json`, less its id. */
export interface Grade {
  verdict: Verdict;
  score: number;
  number: number | null;
  unit: string | null;
  si_value: number | null;
  dimension: Record<string, number> | null;
  formula?: string;
  span: [number, number] | null;
  basis: "box" | "marker" | "whole" | "statement" | null;
  key: string | null;
  why: string;
  hint: string | null;
  feedback?: string;
  parts?: Grade[];
}

/** A stretch of a text that is set in one way. `inline` and `display` hold LaTeX, and a `command` cannot be set. */
export type Run =
  | { set: "text" | "raised" | "lowered" | "inline" | "display" | "command"; text: string }
  | { set: "unbroken"; text: Run[] };
