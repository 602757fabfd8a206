import type { Grade } from "#grader";
import { inspect, isDeepStrictEqual } from "node:util";
import type { Reply } from "./grader.ts";

/** The six that define a grade, and those that go with them. */
export const FIELDS = [
  "verdict",
  "number",
  "unit",
  "si_value",
  "dimension",
  "why",
  "score",
  "span",
  "hint",
  "basis",
  "key",
  "formula",
] as const;

export interface Disagreement extends Reply {
  fields: (typeof FIELDS)[number][];
  grades: [Grade, Grade];
}

/** Numbers must be equal to the last bit. */
export function disagreements(replies: Reply[], left: Grade[], right: Grade[]): Disagreement[] {
  if (left.length !== replies.length || right.length !== replies.length) {
    const [wanted, ...given] = [replies, left, right].map((rows) => String(rows.length));
    throw new Error(`${String(wanted)} replies got ${given.join(" and ")} grades`);
  }
  return replies.flatMap((reply, index) => {
    const grades = [left[index], right[index]] as [Grade, Grade];
    const fields = FIELDS.filter((field) => !isDeepStrictEqual(grades[0][field], grades[1][field]));
    return fields.length > 0 ? [{ ...reply, fields, grades }] : [];
  });
}

export function describe({ id, reply, fields, grades }: Disagreement): string {
  const lines = fields.map(
    (field) => `  ${field}: ${grades.map((grade) => inspect(grade[field])).join(" against ")}`,
  );
  return [`${id}, ${JSON.stringify(reply)}`, ...lines].join("\n");
}
