// The box for a formula, which is typeset below it as the grader reads it.
import type { FormulaReading } from "#grader";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Box } from "../shared/box.tsx";
import { Sentence } from "../shared/text.tsx";
import { Formula } from "./asked.tsx";

interface Props {
  text: string;
  /** Its name. Unset where the answer is no list. */
  part: string | undefined;
  read: (text: string) => FormulaReading;
  onChange: (text: string) => void;
}

function Reading({ reading }: { reading: FormulaReading }): JSX.Element {
  if (reading.status !== "ok") return <Sentence text={reading.message} />;
  return (
    <>
      Read as <Formula tex={`\\displaystyle ${reading.tex}`} />
    </>
  );
}

export function FormulaBox({ text, part, read, onChange }: Props): JSX.Element {
  const readingId = useId();
  const reading = text.trim() === "" ? undefined : read(text);
  return (
    <div class="boxes for-formula">
      <Box
        label={part === undefined ? "Formula" : `Formula ${part}`}
        value={text}
        describedBy={readingId}
        onChange={onChange}
      />
      <p id={readingId} class="reading" data-status={reading?.status} aria-live="polite">
        {reading ? (
          <Reading reading={reading} />
        ) : (
          "Type it in plain text or LaTeX, as in sqrt(x^2 + y_0^2)/(2 pi)."
        )}
      </p>
    </div>
  );
}
