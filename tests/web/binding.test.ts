// The WebAssembly and the page's geometry, over the whole corpus and over awkward problems.
import assert from "node:assert/strict";
import { test } from "node:test";
import { rulerScale } from "../../bindings/web/page/quiz/ruler-scale.ts";
import { sliderScale } from "../../bindings/web/page/quiz/slider-scale.ts";
import { builtModule, webAssembly } from "../../bindings/web/parity/web-assembly.ts";
import { type Attempt, ProblemSet } from "../../bindings/web/pkg/dimgrade_web.js";
import { SHOWN } from "./inputs.ts";

webAssembly(builtModule());
const corpus = ProblemSet.corpus();

function problemOf(fields: object): ProblemSet {
  const problems = ProblemSet.read("p.json", JSON.stringify(fields));
  assert.deepEqual(problems.faults(), []);
  return problems;
}

function assertDrawnTruly({ answer, grade, placements: [placement] }: Attempt): void {
  assert.ok(placement, `${answer} has a picture`);
  const { low, high, answer: at, ticks } = rulerScale(placement);
  assert.equal(low <= at && at <= high, grade.verdict === "correct", answer);
  for (const place of [low, high, at, ...ticks.map((tick) => tick.at)])
    assert.ok(place >= 0 && place <= 100, answer);
}

void test("on every problem, each sample gets its verdict and is drawn where that says", () => {
  for (const { id, class: tolerance } of corpus.list()) {
    const samples = corpus.samples(id);
    assert.deepEqual(
      samples.map(({ way }) => way),
      Object.keys(SHOWN),
    );
    assert.notEqual(samples[1]?.entries[0]?.unit, samples[0]?.entries[0]?.unit, id);
    for (const { way, entries } of samples) {
      const attempt = corpus.attempt(id, entries);
      const verdict = way === "three-times" && tolerance === "oom" ? "correct" : SHOWN[way];
      assert.equal(attempt.grade.verdict, verdict, `${id}: ${attempt.answer}`);
      if (verdict === "correct" || verdict === "numeric_off") assertDrawnTruly(attempt);
      else assert.deepEqual(attempt.placements, [null]);
    }
  }
});

void test("on every problem, each step of the slider reads back as itself, and one is right", () => {
  for (const {
    id,
    range,
    windows: [window],
  } of corpus.list()) {
    assert.ok(range && window, id);
    const isRight = (value: number) => {
      const entry = corpus.entryAt(id, value);
      return entry !== undefined && corpus.attempt(id, [entry]).grade.verdict === "correct";
    };
    const { first, last, valueAt, stepOf } = sliderScale(
      [range[0].value, range[1].value],
      window.key.value,
      isRight,
    );
    const right = stepOf(window.key.value);
    assert.ok(first <= right && right <= last && isRight(valueAt(right)), id);
    assert.ok(last - first >= 40 && last - first <= 102, id);
    for (const step of [first, first + 1, first + 37, last - 1, last]) {
      const entry = corpus.entryAt(id, valueAt(step));
      assert.ok(entry);
      assert.equal(stepOf(corpus.sliderValue(id, entry) ?? NaN), step, `${id}: ${entry.number}`);
    }
  }
});

const AWKWARD: [string, object][] = [
  ["a key of zero", { answer: "0 m", abs_tol: 0.1 }],
  ["a window with no width", { answer: "0 m" }],
  ["a negative key", { answer: "-40 kJ/mol" }],
  ["a key that must be exact", { answer: "pi/3 rad", abs_tol: 0 }],
  ["a pure number", { answer: 42 }],
  ["a temperature difference", { answer: "9 °C", interval: true }],
  ["a rate of turning", { answer: "1 Hz" }],
  ["a decimal comma", { answer: "1,234 m", decimal: "comma" }],
  ["a tiny key", { answer: "6.626e-34 J s", sig_figs: 3 }],
  ["a unit that converts to no other", { answer: "30 dB" }],
];

for (const [name, fields] of AWKWARD) {
  void test(`${name}: the right samples are right, and the pictures true`, () => {
    const problems = problemOf(fields);
    for (const { way, entries } of problems.samples("p")) {
      const attempt = problems.attempt("p", entries);
      if (SHOWN[way] === "correct") assert.equal(attempt.grade.verdict, "correct", attempt.answer);
      if (["correct", "numeric_off"].includes(attempt.grade.verdict)) assertDrawnTruly(attempt);
    }
  });
}

void test("an answer that is right by another key is not drawn outside the first key's window", () => {
  const attempt = problemOf({ answer: ["1 m", "5 m"] }).attempt("p", [{ number: "5", unit: "m" }]);
  assert.equal(attempt.grade.verdict, "correct");
  assert.deepEqual(attempt.placements, [null]);
});

void test("the parts of an unordered list are drawn against their own keys", () => {
  const problems = problemOf({ answer: ["1 m", "5 m"], match: "unordered" });
  const { placements } = problems.attempt("p", [
    { number: "500", unit: "cm" },
    { number: "1.2", unit: "m" },
  ]);
  assert.deepEqual(
    placements.map((placement) => placement?.window.key.label),
    ["5 m", "1 m"],
  );
});

void test("an empty box of an ordered list leaves the other parts in their places", () => {
  const problems = problemOf({ answer: ["5 km", "2 h"], match: "ordered" });
  const verdicts = (number: string) =>
    problems
      .attempt("p", [
        { number, unit: "" },
        { number: "2", unit: "h" },
      ])
      .grade.parts?.map(({ verdict }) => verdict);
  assert.deepEqual(verdicts(""), ["no_answer", "correct"]);
  assert.deepEqual(verdicts("5"), ["unit_missing", "correct"]);
});

void test("a file with many faults lists the first ten and counts the rest", () => {
  const faults = ProblemSet.read("p.jsonl", "{\n".repeat(25)).faults();
  assert.equal(faults.length, 11);
  assert.equal(faults.at(-1), "p.jsonl: and 15 more faults");
});

void test("an unknown id and a bad setting are errors that name them", () => {
  assert.throws(() => corpus.grade("nowhere", "1 m"), /no problem has the id `nowhere`/);
  assert.throws(() => ProblemSet.corpus('\nregion = "mars"'), /dimgrade\.toml:2:11: `region` must be/);
});
