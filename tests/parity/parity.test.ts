import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { commandLine, dimgrade } from "../../bindings/web/parity/command-line.ts";
import { FIELDS, describe, disagreements } from "../../bindings/web/parity/compare.ts";
import type { Grader, Reply } from "../../bindings/web/parity/grader.ts";
import { pipe } from "../../bindings/web/parity/json-lines.ts";
import { WRONG_WATT_HOUR, prove } from "../../bindings/web/parity/proof.ts";
import { derivedReplies, frozenReplies } from "../../bindings/web/parity/replies.ts";
import { builtModule, webAssembly } from "../../bindings/web/parity/web-assembly.ts";
import type { Grade } from "../../bindings/web/pkg/dimgrade_web.js";

const python: Grader = {
  name: "Python",
  grade(replies, units) {
    assert.ok(process.env.PYTHON, "PYTHON is not set; run this test with tests/parity/run");
    return pipe(process.env.PYTHON, [join(import.meta.dirname, "grade.py"), JSON.stringify(units)], replies);
  },
};
const wasm = webAssembly(builtModule());

for (const other of [python, wasm]) {
  void test(`the command line and ${other.name} grade 12,040 replies alike`, (context) => {
    const { verdicts, controlDisagreements, ...sizes } = prove(commandLine, other);
    assert.deepEqual(sizes, { problems: 400, ways: 30, frozen: 40, replies: 12_040, disagreements: 0 });
    assert.equal([...verdicts.values()].filter((size) => size > 0).length, 8);
    context.diagnostic([...verdicts].map((tally) => tally.join(" ")).join(", "));
    context.diagnostic(`${String(controlDisagreements)} disagree once Wh is 3601 J in ${other.name}`);
  });
}

/** The rows of a case table, each with its problem's fields. */
function formulaCases(): (Reply & { expected: string })[] {
  const table = readFileSync(new URL("../../fixtures/cases/formulas.txt", import.meta.url), "utf8");
  const rows = table.split("\n").filter((line) => line !== "" && !line.startsWith("//"));
  return rows.map((row, index) => {
    const [problem = "", expected = "", reply = ""] = row.replaceAll("⏎", "\n").split(" ¦ ");
    const fields = problem.startsWith("{") ? (JSON.parse(problem) as object) : { answer: problem };
    return { ...fields, id: `formula-${String(index)}`, reply, expected };
  });
}

void test("all three grade formulas alike, and as their table says", () => {
  const replies = formulaCases();
  const grades = commandLine.grade(replies, {});
  assert.ok(replies.length > 250);
  assert.deepEqual(
    grades.map(({ verdict }) => verdict),
    replies.map(({ expected }) => expected),
  );
  for (const other of [python, wasm])
    assert.deepEqual(disagreements(replies, grades, other.grade(replies, {})).map(describe), []);
});

void test("with Wh as 3601 J on every side they agree again, and on one side only they do not", () => {
  // The command line keeps a `dimgrade.toml` away from its built-in keys. The other two redefine the key too.
  const keyed = dimgrade<{ id: string; answer: string }>(["corpus", "--json"]);
  const inWattHours = new Set(keyed.filter(({ answer }) => /\bWh\b/.test(answer)).map(({ id }) => id));
  const replies = [...derivedReplies(), ...frozenReplies()].filter(({ id }) => !inWattHours.has(id));
  const tampered = commandLine.grade(replies, WRONG_WATT_HOUR);
  for (const other of [python, wasm]) {
    assert.deepEqual(
      disagreements(replies, tampered, other.grade(replies, WRONG_WATT_HOUR)).map(describe),
      [],
    );
  }
  const caught = disagreements(replies, tampered, wasm.grade(replies, {}));
  assert.ok(caught.length >= keyed.length - inWattHours.size);
  for (const row of caught) assert.match(JSON.stringify(row), /Wh\b/);
});

void test("a difference in any one field is caught, down to the last bit", () => {
  const replies = [{ id: "power_budget-121", reply: "3.96 kW" }];
  const [grade] = wasm.grade(replies, {});
  assert.ok(grade);
  const changed: Grade = {
    verdict: "numeric_off",
    number: 3.9600000000000004,
    unit: "KW",
    si_value: 3960.0000000000005,
    dimension: { ...grade.dimension, time: -2 },
    why: `${grade.why} `,
    score: 0,
    span: [0, 4],
    hint: "",
    basis: "box",
    key: "",
    formula: "x",
  };
  for (const field of FIELDS) {
    const found = disagreements(replies, [grade], [{ ...grade, [field]: changed[field] }]);
    assert.deepEqual(
      found.flatMap(({ fields }) => fields),
      [field],
    );
  }
  assert.throws(() => disagreements(replies, [grade], []), /1 replies got 1 and 0 grades/);
});

void test("a build that ignores the control fails the proof", () => {
  const deaf: Grader = { name: "a deaf build", grade: (replies) => wasm.grade(replies, {}) };
  assert.throws(() => prove(wasm, deaf), /missed that Wh was redefined in a deaf build/);
});
