// The number box and the unit box of one part of an answer.
import type { Entry, UnitReading } from "#grader";
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { Sentence, Typeset } from "../shared/text.tsx";
import { Box } from "../shared/box.tsx";

interface Props {
  entry: Entry;
  /** Its name. Unset where the answer is no list. */
  part: string | undefined;
  read: (unit: string) => UnitReading;
  onChange: (entry: Entry) => void;
}

function Reading({ reading }: { reading: UnitReading }): JSX.Element {
  if (reading.status !== "ok") return <Sentence text={reading.message} />;
  return (
    <>
      Read as <b>{reading.name}</b>, {reading.kind}: <Typeset text={reading.factor} />
      {reading.zero && `, from a zero at ${reading.zero}`}.
    </>
  );
}

export function Boxes({ entry, part, read, onChange }: Props): JSX.Element {
  const readingId = useId();
  const suffix = part === undefined ? "" : ` ${part}`;
  const reading = entry.unit.trim() === "" ? undefined : read(entry.unit);

  return (
    <div class="boxes">
      <Box
        label={`Number${suffix}`}
        value={entry.number}
        describedBy="question"
        onChange={(number) => {
          onChange({ ...entry, number });
        }}
      />
      <Box
        label={`Unit${suffix}`}
        value={entry.unit}
        describedBy={readingId}
        onChange={(unit) => {
          onChange({ ...entry, unit });
        }}
      />
      <p id={readingId} class="reading" data-status={reading?.status} aria-live="polite">
        {reading ? <Reading reading={reading} /> : "Any unit of the right kind will do."}
      </p>
    </div>
  );
}
