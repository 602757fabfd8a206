// The file that `bindings/web/build` writes, and when it writes none.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir, tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { gunzipSync } from "node:zlib";
import { builtModule } from "../../bindings/web/parity/web-assembly.ts";
import { ROOT, variable } from "./inputs.ts";

const page = readFileSync(variable("PAGE"));
const moduleIn = (html: string) =>
  gunzipSync(Buffer.from(/<script id="module"[^>]*>([^<]*)/.exec(html)?.[1] ?? "", "base64"));

const scratch = mkdtempSync(join(tmpdir(), "dimgrade-web-"));
after(() => {
  rmSync(scratch, { recursive: true });
});

function build(
  root: string,
  output: string,
  env: NodeJS.ProcessEnv = {},
): { status: number | null; stderr: string } {
  return spawnSync(join(root, "bindings/web/build"), [output], {
    cwd: scratch,
    env: { ...process.env, ...env },
    encoding: "utf8",
  });
}

void test("the page is under 2 MB, and holds the module that was compared", () => {
  assert.ok(page.length < 2_000_000);
  assert.ok(moduleIn(page.toString()).equals(builtModule()));
});

// Only the checker has workers, and the style sheet that CodeMirror writes.
const OWN_SOURCES = { PAGE: [] as string[], CHECKER: ["'unsafe-inline'", "blob:"] };

for (const name of ["PAGE", "CHECKER"] as const) {
  const own = readFileSync(variable(name), "utf8");

  void test(`${name}: the policy allows no request, and comes before anything that could make one`, () => {
    const policy =
      /^<!doctype html>\s*<html[^>]*><head><meta charset[^>]*><meta http-equiv="Content-Security-Policy" content="([^"]*)"/.exec(
        own,
      )?.[1] ?? "";
    assert.match(policy, /^default-src 'none'; script-src 'sha256-[^']*' 'wasm-unsafe-eval';/);
    const sources = policy.split("; ").flatMap((directive) => directive.split(" ").slice(1));
    const local = /^('none'|'sha256-.*'|'wasm-unsafe-eval'|data:)$/;
    assert.deepEqual(
      sources.filter((source) => !local.test(source)),
      OWN_SOURCES[name],
    );
  });

  void test(`${name}: neither the page nor its module names a path of this machine`, () => {
    const module = moduleIn(own);
    // The checker knows the bare name, to pass over such folders.
    const packages = name === "PAGE" ? "node_modules" : "node_modules/";
    for (const path of [ROOT, `${homedir()}/`, ".cargo", ".rustup", ".tools", packages]) {
      assert.ok(!own.includes(path) && !module.includes(path), path);
    }
  });
}

void test("a checkout at another path, in another locale, builds the same bytes", () => {
  const checkout = join(scratch, "another checkout");
  mkdirSync(checkout);
  const files = execFileSync("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"], {
    cwd: ROOT,
  });
  // With these, only the crates of this repository are compiled again.
  const caches = [
    ".tools/wasm-bindgen",
    "bindings/web/node_modules",
    "bindings/web/target/release",
    "bindings/web/target/wasm32-unknown-unknown",
  ];
  execFileSync(
    "cp",
    ["--archive", "--parents", ...files.toString().split("\0").filter(Boolean), ...caches, checkout],
    { cwd: ROOT },
  );

  const { status, stderr } = build(checkout, "again.html", { LANG: "de_DE.UTF-8", TZ: "Asia/Tokyo" });
  assert.equal(status, 0, stderr);
  assert.match(stderr, /Compiling dimgrade-core/);
  assert.ok(readFileSync(join(scratch, "again.html")).equals(page));
});

void test("nothing is written if the command line grades differently", () => {
  const folder = join(scratch, "tampered");
  mkdirSync(folder);
  writeFileSync(join(folder, "dimgrade.toml"), '[units]\nWh = "3601 J"\n');
  const tampered = join(folder, "dimgrade");
  writeFileSync(tampered, '#!/bin/sh\ncd "$(dirname "$0")" && exec "$REAL_DIMGRADE" "$@"\n', { mode: 0o755 });

  const { status, stderr } = build(ROOT, "refused.html", {
    DIMGRADE: tampered,
    REAL_DIMGRADE: variable("DIMGRADE"),
  });
  assert.equal(status, 1);
  assert.match(
    stderr,
    /refused\.html was not written: the command line and the WebAssembly disagree on \d+ of 12040/,
  );
  assert.match(stderr, /si_value: \S+ against \S+/);
  assert.ok(!existsSync(join(scratch, "refused.html")));
});

void test("wrong usage is named before any work is done", () => {
  const refusals: [string, NodeJS.ProcessEnv, RegExp][] = [
    ["--help", {}, /usage: bindings\/web\/build \[--checker\] OUT\.html/],
    ["no/such/page.html", {}, /there is no folder no\/such/],
    ["page.html", { DIMGRADE: "no-such-program" }, /DIMGRADE is no-such-program, which is not a program/],
  ];
  for (const [output, env, cause] of refusals) {
    const { status, stderr } = build(ROOT, output, env);
    assert.equal(status, 1);
    assert.match(stderr, cause);
  }
});
