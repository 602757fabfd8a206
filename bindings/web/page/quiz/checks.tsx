// The eight verdicts as a few checks, to show how far an answer got.
import type { Verdict } from "#grader";
import type { JSX } from "preact";

interface Check {
  name: string;
  asks: string;
  failures: Verdict[];
}

const OF_FORMULAS: Check[] = [
  {
    name: "Formula",
    asks: "Is there one, in the symbols of the question?",
    failures: ["no_answer", "number_unreadable", "unit_missing", "unit_unreadable", "unit_ambiguous"],
  },
  { name: "Kind", asks: "Does it measure what was asked for?", failures: ["dimension_wrong"] },
  { name: "Value", asks: "Is it the same, whatever its symbols are worth?", failures: ["numeric_off"] },
];

const OF_QUANTITIES: Check[] = [
  {
    name: "Number",
    asks: "Is there one, with a single reading?",
    failures: ["no_answer", "number_unreadable"],
  },
  {
    name: "Unit",
    asks: "Is it there, known and unambiguous?",
    failures: ["unit_missing", "unit_unreadable", "unit_ambiguous"],
  },
  { name: "Kind", asks: "Does it measure what was asked for?", failures: ["dimension_wrong"] },
  { name: "Size", asks: "Once converted, is it close enough?", failures: ["numeric_off"] },
];

export function checksOf(wantsFormula: boolean): Check[] {
  return wantsFormula ? OF_FORMULAS : OF_QUANTITIES;
}

export function ChecksAhead({ checks }: { checks: Check[] }): JSX.Element {
  return (
    <ol class="checks ahead">
      {checks.map(({ name, asks }) => (
        <li>
          <b>{name}</b> <span>{asks}</span>
        </li>
      ))}
    </ol>
  );
}

export function ChecksMade({ checks, verdict }: { checks: Check[]; verdict: Verdict }): JSX.Element {
  const failed =
    verdict === "correct" ? checks.length : checks.findIndex(({ failures }) => failures.includes(verdict));
  return (
    <ol class="checks made">
      {checks.map(({ name }, index) => {
        const state = index < failed ? "passed" : index === failed ? "failed" : "not reached";
        return (
          <li data-state={state}>
            {name}
            <span class="unseen">: {state}</span>
          </li>
        );
      })}
    </ol>
  );
}
