import type { Grade } from "#grader";

/** A reply to one of the built-in problems, or with an `answer` to the problem in its own fields. */
export interface Reply {
  id: string;
  reply: string;
  answer?: unknown;
}

/** The `[units]` setting. */
export type Units = Record<string, string>;

/** One build of the grader. */
export interface Grader {
  name: string;
  /** One grade for each reply, in order. */
  grade: (replies: Reply[], units: Units) => Grade[];
}

/** The text of a `dimgrade.toml`. */
export function settingsWith(units: Units): string {
  const lines = Object.entries(units).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  return ["[units]", ...lines, ""].join("\n");
}
