import type { Mark } from "#grader";
import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Typeset } from "../shared/text.tsx";
import { sliderScale } from "./slider-scale.ts";

interface Props {
  range: [Mark, Mark];
  /** The key, in the unit of the range. */
  answer: number;
  isRight: (value: number) => boolean;
  /** In the unit of the range. Unset while the boxes hold nothing of its kind. */
  value: number | undefined;
  onChange: (value: number) => void;
}

export function Slider({ range: [low, high], answer, isRight, value, onChange }: Props): JSX.Element {
  const scale = useMemo(
    () => sliderScale([low.value, high.value], answer, isRight),
    [low, high, answer, isRight],
  );
  return (
    <div class="slider">
      <input
        type="range"
        class={value === undefined ? "idle" : undefined}
        min={scale.first}
        max={scale.last}
        value={scale.stepOf(value ?? low.value)}
        aria-label={`Answer, from ${low.label} to ${high.label}`}
        aria-valuetext={value === undefined ? "not set" : String(Number(value.toPrecision(6)))}
        onInput={({ currentTarget }) => {
          onChange(scale.valueAt(currentTarget.valueAsNumber));
        }}
      />
      <span aria-hidden="true">
        <Typeset text={low.label} />
      </span>
      <span aria-hidden="true">
        <Typeset text={high.label} />
      </span>
    </div>
  );
}
