import type { Attempt, Listing } from "#grader";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { Explanation, HEADLINES, VerdictTag } from "../shared/verdicts.tsx";
import { Asked } from "./asked.tsx";
import { ChecksAhead, ChecksMade, checksOf } from "./checks.tsx";
import { Ruler } from "./ruler.tsx";

export interface Graded {
  attempt: Attempt;
  /** Why it was left out of the score. */
  note?: string;
}

const OF_FORMULAS = { number_unreadable: "More than one reading", numeric_off: "Not the same formula" };

function Feedback({ text }: { text: string | undefined }): JSX.Element | null {
  return text ? (
    <p class="feedback">
      <Asked text={text} />
    </p>
  ) : null;
}

function Details({ attempt: { grade, placements, parts } }: { attempt: Attempt }): JSX.Element {
  const [placement] = grade.parts ? [] : placements;
  return (
    <>
      <Explanation grade={grade} />
      <Feedback text={grade.feedback} />
      {placement && <Ruler placement={placement} />}
      {grade.parts?.map((part, index) => (
        <div class="part" data-verdict={part.verdict}>
          <p>
            <b>Part {parts[index]}</b> <VerdictTag verdict={part.verdict} />
          </p>
          <Explanation grade={part} />
          <Feedback text={part.feedback} />
          {placements[index] && <Ruler placement={placements[index]} />}
        </div>
      ))}
    </>
  );
}

export function Result({
  graded,
  listing,
  onAnother,
}: {
  graded: Graded | undefined;
  listing: Listing;
  onAnother: (() => void) | undefined;
}): JSX.Element {
  const wantsFormula = listing.windows.every((own) => !own);
  const share = graded?.attempt.share ?? 0;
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
              <h2>
                {grade.verdict === "correct" && share < 1 ? "Partly correct" : headlines[grade.verdict]}
              </h2>
              <VerdictTag verdict={grade.verdict} />
            </div>
            <Details attempt={graded.attempt} />
            {share !== Number(grade.verdict === "correct") && (
              <p class="hint">This earns {Number((100 * share).toFixed(1))} % of the problem's score.</p>
            )}
            {(grade.verdict !== "no_answer" || grade.parts) && <Feedback text={listing.feedback} />}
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
