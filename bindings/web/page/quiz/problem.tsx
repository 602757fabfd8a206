// One problem: its question, the boxes, and the verdict on the last answer.
import type { Entry, Listing, ProblemSet } from "#grader";
import type { JSX } from "preact";
import { useCallback, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { linkTo } from "../shared/link.ts";
import { WAY_LABELS } from "../shared/ways.ts";
import { Asked } from "./asked.tsx";
import { Boxes } from "./boxes.tsx";
import { FormulaBox } from "./formula-box.tsx";
import { type Graded, Result } from "./result.tsx";
import { Slider } from "./slider.tsx";

interface Props {
  problems: ProblemSet;
  listing: Listing;
  takesFocus: boolean;
  /** Whether an earlier answer has been scored, or the key seen. */
  isSpent: boolean;
  /** With how much of the problem the answer earned, unless it was a sample. */
  onSpend: (share?: number) => void;
  /** Unset if there is no other problem. */
  onAnother: (() => void) | undefined;
}

const BLANK: Entry = { number: "", unit: "" };

export function Problem({ problems, listing, takesFocus, isSpent, onSpend, onAnother }: Props): JSX.Element {
  const {
    id,
    question,
    range,
    windows: [window],
  } = listing;
  const [entries, setEntries] = useState(() => listing.windows.map(() => BLANK));
  const [graded, setGraded] = useState<Graded>();
  const samples = useMemo(() => problems.samples(id), [problems, id]);
  const form = useRef<HTMLFormElement>(null);
  const [only] = entries.length === 1 ? entries : [];

  useLayoutEffect(() => {
    if (takesFocus) form.current?.querySelector("input")?.focus();
  }, [takesFocus]);

  function grade(answer: Entry[]): void {
    const attempt = problems.attempt(id, answer);
    const { verdict, parts } = attempt.grade;
    const isSample = samples.some((sample) => sample.entries === answer);
    const spent = isSpent ? "Only a first answer is scored, and none after a sample." : undefined;
    setEntries(answer);
    setGraded({ attempt, note: isSample ? "Samples are not scored." : spent });
    // The verdict on a part of a list may give its key away.
    if (!isSpent && (isSample || verdict !== "no_answer" || parts))
      onSpend(isSample ? undefined : attempt.share);
  }

  const isRight = useCallback(
    (value: number) => {
      const entry = problems.entryAt(id, value);
      return entry !== undefined && problems.attempt(id, [entry]).grade.verdict === "correct";
    },
    [problems, id],
  );

  /** Enter goes on to a later box that still needs filling, since it would otherwise spend the try. */
  function goOn(event: KeyboardEvent): void {
    const boxes = [...(form.current?.querySelectorAll<HTMLInputElement>(".boxes input") ?? [])];
    const at = boxes.findIndex((box) => box === event.target);
    if (event.key !== "Enter" || at < 0 || entries.every(({ number }) => number.trim() === "")) return;
    const areNeeded = entries.flatMap(({ number, unit }, index) => {
      const own = listing.windows[index];
      const needsUnit = own?.hasUnit && unit.trim() === "" && !problems.hasUnit(number, id);
      return own ? [number.trim() === "", needsUnit] : [number.trim() === ""];
    });
    const next = boxes.find((_, index) => index > at && areNeeded[index]);
    if (next) event.preventDefault();
    next?.focus();
  }

  function change(next: Entry[]): void {
    setEntries(next);
    setGraded(undefined);
  }

  return (
    <div class="problem">
      <form
        ref={form}
        class="asking"
        onKeyDown={goOn}
        onSubmit={(event) => {
          event.preventDefault();
          grade(entries);
        }}
      >
        <a class="permalink" href={linkTo(id)} title="A link to this problem">
          {id}
        </a>
        <p id="question" class="question">
          {question === undefined ? <i>This problem has no question.</i> : <Asked text={question} />}
        </p>
        <p class="precision">{listing.precision}</p>
        {entries.map((entry, index) => {
          const [own, part] = [listing.windows[index], only ? undefined : listing.parts[index]];
          return own ? (
            <Boxes
              entry={entry}

              part={part}
              read={(unit) => problems.readUnit(unit, id)}
              onChange={(changed) => {
                change(entries.with(index, changed));
              }}
            />
          ) : (
            <FormulaBox
              text={entry.number}
              part={part}
              read={(text) => problems.readFormula(text, id)}
              onChange={(number) => {
                change(entries.with(index, { number, unit: "" }));
              }}
            />
          );
        })}
        <div class="actions">
          {range && only && window && (
            <Slider
              range={range}
              answer={window.key.value}
              isRight={isRight}
              value={problems.sliderValue(id, only)}
              onChange={(value) => {
                change([problems.entryAt(id, value) ?? only]);
              }}
            />
          )}
          <button class="primary">Grade</button>
        </div>
      </form>
      <Result graded={graded} listing={listing} onAnother={onAnother} />
      <fieldset class="samples">
        <legend>Or try a sample answer</legend>
        {samples.map((sample) => (
          <button
            type="button"
            aria-pressed={sample.entries === entries}
            onClick={() => {
              grade(sample.entries);
            }}
          >
            {WAY_LABELS[sample.way]}
          </button>
        ))}
      </fieldset>
    </div>
  );
}
