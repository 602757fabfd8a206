import type { Attempt, Grade } from "#grader";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Explanation, HEADLINES, VerdictTag } from "../shared/verdicts.tsx";
import { ChecksAhead, ChecksMade, checksOf } from "./checks.tsx";
import { Ruler } from "./ruler.tsx";

export interface Graded {
  attempt: Attempt;
  /** Why it was left out of the score. */
  note?: string;
}

/** Advice about settings and markers, which only the author of a file or a reply can take. */
const FOR_AUTHORS = /[,;] (?:(?:or )?set `\w+[^`]*`|put it after `Final answer:`|and `decimal` is `point`)/g;

const OF_FORMULAS = { number_unreadable: "More than one reading", numeric_off: "Not the same formula" };

function forStudent(grade: Grade): Grade {
  const hint = grade.hint?.search(FOR_AUTHORS) === -1 ? grade.hint : null;
  return { ...grade, why: grade.why.replace(FOR_AUTHORS, ""), hint };
}

function Details({ attempt: { grade, placements } }: { attempt: Attempt }): JSX.Element {
  const [placement] = placements;
  if (!grade.parts) {
    return (
      <>
        <Explanation grade={forStudent(grade)} />
        {placement && <Ruler placement={placement} />}
      </>
    );
  }
  return (
    <>
      <Explanation grade={forStudent({ ...grade, hint: null })} />
      {grade.parts.map((part, index) => (
        <div class="part" data-verdict={part.verdict}>
          <p>
            <b>Part {index + 1}</b> <VerdictTag verdict={part.verdict} />
          </p>
          <Explanation grade={forStudent(part)} />
          {placements[index] && <Ruler placement={placements[index]} />}
        </div>
      ))}
    </>
  );
}

export function Result({
  graded,
  wantsFormula,
  onAnother,
}: {
  graded: Graded | undefined;
  wantsFormula: boolean;
  onAnother: (() => void) | undefined;
}): JSX.Element {
  const panel = useRef<HTMLDivElement>(null);
  const grade = graded?.attempt.grade;
  const checks = checksOf(wantsFormula);
  const headlines = wantsFormula ? { ...HEADLINES, ...OF_FORMULAS } : HEADLINES;

  // On a phone the verdict is below the form, and may be off the screen.
  useLayoutEffect(() => {
    if (graded) panel.current?.scrollIntoView({ block: "nearest" });
  }, [graded]);

  return (
    <div class="result" data-verdict={grade?.verdict}>
      <div ref={panel} role="status">
        {graded && grade && (
          <>
            <ChecksMade checks={checks} verdict={grade.verdict} />
            <div class="headline">
              <h2>{headlines[grade.verdict]}</h2>
              <VerdictTag verdict={grade.verdict} />
            </div>
            <Details attempt={graded.attempt} />
            {grade.score !== Number(grade.verdict === "correct") && (
              <p class="hint">The key gives this {Number(grade.score.toPrecision(6))} as a score.</p>
            )}
          </>
        )}
      </div>
      {graded ? (
        <div class="onward">
          <p>{graded.note}</p>
          <button type="button" hidden={!onAnother} onClick={onAnother}>
            Try another
          </button>
        </div>
      ) : (
        <div class="waiting">
          <h2>{wantsFormula ? "Three" : "Four"} checks, in order</h2>
          <ChecksAhead checks={checks} />
          <p>The first that fails gives the verdict, with one sentence on the cause.</p>
        </div>
      )}
    </div>
  );
}
