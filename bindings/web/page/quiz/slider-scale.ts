// The steps of a slider: few enough for a finger to reach each, and one of them right.

export interface SliderScale {
  first: number;
  last: number;
  valueAt: (step: number) => number;
  stepOf: (value: number) => number;
}

/** On a phone, that leaves each step two pixels. */
const MOST_STEPS = 100;
const MOST_DIGITS = 12;
/** With fewer, neighbours on a logarithmic scale would be the same. */
const FEWEST_DIGITS_OF_A_RATIO = 3;

const rounded = (value: number, digits: number) => Number(value.toPrecision(digits));

/** The fewest digits, from `least` on, with which the key is still right. */
function digitsNeeded(key: number, least: number, isRight: (value: number) => boolean): number {
  let digits = least;
  while (digits < MOST_DIGITS && !isRight(rounded(key, digits))) digits++;
  return digits;
}

type Steps = Pick<SliderScale, "valueAt" | "stepOf">;

/** Round numbers if one of them is right. Otherwise all are shifted alike, so that the right one does not stand out. */
function linear(length: number, key: number, isRight: (value: number) => boolean): Steps {
  const power = 10 ** Math.floor(Math.log10(length / MOST_STEPS));
  const size = power * ([1, 2, 5].find((factor) => length / (factor * power) <= MOST_STEPS * 1.001) ?? 10);
  const nearest = rounded(Math.round(key / size) * size, MOST_DIGITS);
  const anchor = isRight(nearest) ? nearest : rounded(key, digitsNeeded(key, 1, isRight));
  // Rounding at the size of the range keeps 0.1 + 0.2 - 0.3 at zero.
  const grain = 10 ** (Math.floor(Math.log10(Math.max(length, Math.abs(key)))) - MOST_DIGITS);
  return {
    valueAt: (step) =>
      step === 0 ? anchor : rounded(Math.round((anchor + step * size) / grain) * grain, MOST_DIGITS),
    stepOf: (value) => (value - anchor) / size,
  };
}

function logarithmic(decades: number, key: number, isRight: (value: number) => boolean): Steps {
  const digits = digitsNeeded(key, FEWEST_DIGITS_OF_A_RATIO, isRight);
  const [anchor, stepsADecade] = [rounded(key, digits), MOST_STEPS / decades];
  return {
    valueAt: (step) => rounded(anchor * 10 ** (step / stepsADecade), digits),
    stepOf: (value) => Math.log10(value / anchor) * stepsADecade,
  };
}

/** Logarithmic where the range spans two powers of ten or more. */
export function sliderScale(
  [low, high]: [number, number],
  key: number,
  isRight: (value: number) => boolean,
): SliderScale {
  const isLogarithmic = low > 0 && key > 0 && high / low >= 100;
  const steps = isLogarithmic
    ? logarithmic(Math.log10(high / low), key, isRight)
    : linear(high - low, key, isRight);
  // The ends are steps too, unless they all but coincide with one.
  const [first, last] = [Math.floor(steps.stepOf(low) + 0.1), Math.ceil(steps.stepOf(high) - 0.1)];
  const isEnd = (step: number) => step !== 0 && (step === first || step === last);
  return {
    first,
    last,
    valueAt: (step) => (isEnd(step) ? (step === first ? low : high) : steps.valueAt(step)),
    stepOf: (value) => (value <= low ? first : value >= high ? last : Math.round(steps.stepOf(value)) + 0),
  };
}
