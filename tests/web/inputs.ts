// What `run` hands to the tests, and what they expect of the corpus.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parseLines } from "../../bindings/web/parity/json-lines.ts";
import type { Verdict, Way } from "../../bindings/web/pkg/dimgrade_web.js";

export const ROOT = join(import.meta.dirname, "../..");

export function variable(
  name: "BOOK" | "PAGE" | "CHECKER" | "CHROMIUM" | "DIMGRADE" | "ENGINE" | "FIREFOX",
): string {
  const value = process.env[name];
  if (!value) throw new Error(`${name} is not set; run these tests with tests/web/run`);
  return value;
}

/** Read from its file, so that it does not depend on the binding under test. */
export const CORPUS = parseLines<{ id: string; family: string; class: string }>(
  readFileSync(join(ROOT, "corpus/problems.jsonl"), "utf8"),
);

/** The verdict that each sample answer is there to show. */
export const SHOWN: Record<Way, Verdict> = {
  key: "correct",
  "another-spelling": "correct",
  "wrong-kind": "dimension_wrong",
  "three-times": "numeric_off",
  "prefix-slip": "numeric_off",
  "decimal-comma": "number_unreadable",
  "bare-f": "unit_ambiguous",
  "no-unit": "unit_missing",
  typo: "unit_unreadable",
  "no-number": "no_answer",
};
