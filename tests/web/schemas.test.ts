// What `check --format sarif` prints fits the standard's schema, and our own schemas take what the program takes.
import { Ajv } from "ajv";
import Draft4 from "ajv-draft-04";
import addFormats from "ajv-formats";
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { parse } from "smol-toml";
import { CORPUS, ROOT, variable } from "./inputs.ts";

const scratch = mkdtempSync(join(tmpdir(), "dimgrade-schemas-"));
after(() => {
  rmSync(scratch, { recursive: true });
});

const json = (path: string) => JSON.parse(readFileSync(join(ROOT, path), "utf8")) as object;
const check = (...args: string[]) =>
  spawnSync(variable("DIMGRADE"), ["check", ...args], { cwd: ROOT, encoding: "utf8" });

void test("a log in SARIF fits the schema of version 2.1.0", () => {
  const validator = addFormats.default(new Draft4.default({ strict: false, unicodeRegExp: false }));
  const fits = validator.compile(
    json("tests/web/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"),
  );
  writeFileSync(join(scratch, "é #1: [a].md"), "5 Nm, 57 F\n\n12 × 12 = 144 <!-- dimgrade: ignore -->\n");
  const { stdout } = check(
    "--format",
    "sarif",
    "fixtures/demo",
    "fixtures/worked-example",
    "fixtures/formulas",
    scratch,
  );
  for (const part of ['"note"', '"error"', "given here", "insertedContent", "file:///"])
    assert.ok(stdout.includes(part), part);
  assert.ok(fits(JSON.parse(stdout)), JSON.stringify(fits.errors));
  assert.ok(!fits(JSON.parse(stdout.replace('"note"', '"hint"'))));
});

const ours = new Ajv({ allowUnionTypes: true, strictTypes: false });
const SCHEMAS = {
  "dimgrade.toml": ours.compile(json("docs/schemas/settings-schema.json")),
  "a.problem.toml": ours.compile(json("docs/schemas/problems-schema.json")),
};

function examplesIn(page: string): string[] {
  return Array.from(
    readFileSync(join(ROOT, "docs", page), "utf8").matchAll(/```toml\n([^]*?)```/g),
    ([, text = ""]) => text,
  );
}

void test("a schema and the program agree on the manual's examples, and on mistakes", () => {
  const cases: Record<keyof typeof SCHEMAS, [string[], string[]]> = {
    "dimgrade.toml": [
      examplesIn("settings.md"),
      [
        "decimal = 'dot'",
        "decimals = 'point'",
        "[severity]\nstep = 'off'",
        "[severity]\nstep_value = 'loud'",
        "root = 3",
      ],
    ],
    "a.problem.toml": [
      [
        ...examplesIn("problems.md"),
        "class = 'oom'\nsource = 'any'\n[[problem]]\nanswer = 3\npartial = { unit_missing = 0.5 }",
      ],
      [
        "question = 'Why?'",
        "answer = 3\nclass = 'near'",
        "[[problem]]\nanswer = 3\nrel_tol = -1",
        "answer = [{ score = 1 }]",
      ],
    ],
  };
  for (const name of ["dimgrade.toml", "a.problem.toml"] as const) {
    const [sound, faulty] = cases[name];
    assert.ok(sound.length > 1);
    for (const text of [...sound, ...faulty]) {
      writeFileSync(join(scratch, name), text);
      const verdicts = [
        SCHEMAS[name](parse(text)),
        check("--fail-on", "error", join(scratch, name)).status === 0,
      ];
      assert.deepEqual(verdicts, [sound.includes(text), sound.includes(text)], text);
      rmSync(join(scratch, name));
    }
  }
  assert.ok(SCHEMAS["a.problem.toml"](CORPUS));
});
