// The page's checker finds what `dimgrade check` finds. DOCUMENTS may name a folder of your own to compare them on too.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, relative } from "node:path";
import { after, test } from "node:test";
import { parseLines } from "../../bindings/web/parity/json-lines.ts";
import { Checker, initSync } from "../../bindings/web/pkg/dimgrade_checker.js";

const ROOT = join(import.meta.dirname, "../..");
initSync({ module: readFileSync(join(ROOT, "bindings/web/pkg/dimgrade_checker_bg.wasm")) });

const scratch = mkdtempSync(join(tmpdir(), "dimgrade-parity-"));
after(() => {
  rmSync(scratch, { recursive: true });
});

interface Row {
  file: string;
  cell?: number;
  line: number;
  column: number;
  end_line: number;
  end_column: number;
  severity?: string;
  code?: string;
  message?: string;
  fixes?: { text: string; safe: boolean }[];
  status?: string;
  reason?: string;
}

/** A line and a column in characters, from an offset as the editor counts it. */
function position(text: string, offset: number): number[] {
  const lines = text.slice(0, offset).split("\n");
  return [lines.length, Array.from(lines.at(-1) ?? "").length + 1];
}

/** The page shows a notebook as it is stored, and the command as its cells, so there only the words are compared. */
function described(file: string, place: number[], words: unknown[], fixes: unknown[] = []): string {
  return JSON.stringify(file.endsWith(".ipynb") ? [file, words] : [file, place, words, fixes]);
}

function byPage(folder: string): { files: Set<string>; rows: string[] } {
  const checker = new Checker();
  for (const entry of readdirSync(folder, { recursive: true, withFileTypes: true })) {
    const path = join(entry.parentPath, entry.name);
    if (entry.isFile()) checker.add(relative(folder, path).replace(/\.zip$/i, ""), readFileSync(path));
  }
  // What is excluded must have no findings in the command either.
  const listed = checker.files().filter(({ refusal }) => !refusal?.startsWith("data"));
  const rows = listed.flatMap(({ name, refusal }) => {
    if (refusal) return [];
    const text = checker.text(name).replace(/\r\n?/g, "\n");
    const place = ({ from, to }: { from: number; to: number }) => [
      ...position(text, from),
      ...position(text, to),
    ];
    const findings = checker.findings(name).map((own) => {
      const fixes = own.fixes.map((fix) => ({ text: fix, safe: own.safe }));
      return described(name, place(own), [own.severity, own.code, own.message], fixes);
    });
    const equations = checker.equations(name);
    return [...findings, ...equations.map((own) => described(name, place(own), [own.checked, own.reason]))];
  });
  checker.free();
  return { files: new Set(listed.map(({ name }) => name)), rows };
}

function byCommand(folder: string, files: Set<string>): string[] {
  assert.ok(process.env.DIMGRADE, "DIMGRADE is not set; run this test with tests/parity/run");
  const options = { cwd: folder, encoding: "utf8", maxBuffer: 1 << 30 } as const;
  const { stdout } = spawnSync(process.env.DIMGRADE, ["check", "--coverage", "--json", "."], options);
  return parseLines<Row>(stdout).flatMap((row) => {
    const [file, place] = [row.file.slice("./".length), [row.line, row.column, row.end_line, row.end_column]];
    const words = row.status ? [row.status === "checked", row.reason] : [row.severity, row.code, row.message];
    return files.has(file) ? [described(file, place, words, row.fixes)] : [];
  });
}

/** How many findings and equations there are, all of them alike. */
function compared(folder: string): number {
  const { files, rows } = byPage(folder);
  assert.deepEqual(rows, byCommand(folder, files));
  return rows.length;
}

function written(name: string, files: [string, string | Buffer][]): string {
  for (const [file, content] of files) {
    mkdirSync(dirname(join(scratch, name, file)), { recursive: true });
    writeFileSync(join(scratch, name, file), content);
  }
  return join(scratch, name);
}

/** Each named case that is a document, in a folder of its own with its settings. */
function cases(ending: string): [string, string][] {
  const folder = join(ROOT, "fixtures/diagnostics");
  const topics = readdirSync(folder).filter((name) => name.endsWith(".txt"));
  const all = topics.flatMap((name) => readFileSync(join(folder, name), "utf8").split(/^--- /m).slice(1));
  return all.flatMap((own, index): [string, string][] => {
    const [header = "", ...lines] = own.split("\n");
    const name = /^\S+(?<!\.reply)\.(md|mdx|tex|typ|rst|txt)(?= )/.exec(header)?.[0];
    const isAnnotation = (line: string) =>
      /^ *(\^+ (error|warning|hint)\[|= (fix:|related|through|empty))/.test(line);
    const [text = "", settings] = lines
      .filter((line) => !isAnnotation(line))
      .join(ending)
      .split(`+++ dimgrade.toml +++${ending}`);
    if (!name) return [];
    const document: [string, string] = [`${String(index)}/${name}`, text];
    return settings ? [document, [`${String(index)}/dimgrade.toml`, settings]] : [document];
  });
}

for (const [name, ending] of Object.entries({ LF: "\n", CRLF: "\r\n" })) {
  void test(`the named cases get the same findings and coverage, with ${name}`, (context) => {
    const count = compared(written(name, cases(ending)));
    assert.ok(count > 900, `only ${String(count)} were compared`);
    context.diagnostic(`${String(count)} findings and equations`);
  });
}

void test("so does a project, with its preamble, its chapters and its settings", () => {
  const folder = written("project", [
    [
      "main.tex",
      "\\usepackage{own}\n% dimgrade: let E: J, m: kg, v: m/s\n\\begin{document}\\input{parts/one}\\input{parts/old}",
    ],
    ["own.sty", "\\newcommand{\\dozen}{12}"],
    ["parts/one.tex", "😀 é $\\dozen \\times 12 = 145$ and $E = m v$ in 3 sack = 100 kg.\r\n$E = m v^2$"],
    ["parts/old.tex", "57 F"],
    ["parts/dimgrade.toml", "[severity]\nstep_value = 'error'"],
    ["dimgrade.toml", "exclude = ['old.tex']\n[units]\nsack = '50 kg'"],
    ["wide.md", Buffer.from("\uFEFFé 101 KPa", "utf16le")],
    ["notes.ipynb", JSON.stringify({ cells: [{ cell_type: "markdown", source: ["é\n", "2 × 3 = 7"] }] })],
  ]);
  assert.equal(compared(folder), 10);
});

const own = process.env.DOCUMENTS;
if (own) {
  void test(`so do the documents in ${own}`, (context) => {
    context.diagnostic(`${String(compared(own))} findings and equations`);
  });
}
