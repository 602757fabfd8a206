// Everything that goes into a page besides its HTML.
import { type BuildOptions, build } from "esbuild";
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import type { Assets } from "../page/shared/shell.tsx";

const WEB = join(import.meta.dirname, "..");

/** esbuild escapes `</script` and `</style`, so the result is safe inside its element. */
export async function bundled(entry: string, options: BuildOptions = {}): Promise<string> {
  const { outputFiles = [] } = await build({
    absWorkingDir: WEB,
    entryPoints: [entry],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    target: "es2022",
    loader: { ".woff2": "dataurl" },
    ...options,
  });
  return outputFiles.map((file) => file.text).join("");
}

export function hashSource(text: string): string {
  return `'sha256-${createHash("sha256").update(text).digest("base64")}'`;
}

interface Contents {
  script: string;
  style: string;
  wasm: Buffer;
  /** What the page may do besides running its script and showing its fonts. */
  allowed: string[];
  /** The packages whose licences it must carry. */
  licensed: string[];
}

export function assetsOf({ script, style, wasm, allowed, licensed }: Contents): Assets {
  const policy = [
    "default-src 'none'",
    `script-src ${hashSource(script)} 'wasm-unsafe-eval'`,
    ...allowed,
    "font-src data:",
    "img-src data:",
    "base-uri 'none'",
    "form-action 'none'",
  ];
  const licences = licensed.map((name) => readFileSync(join(WEB, "node_modules", name, "LICENSE"), "utf8"));
  return {
    script,
    style,
    wasm: gzipSync(wasm, { level: 9 }).toString("base64"),
    policy: policy.join("; "),
    licences: [...new Set(licences)].join("\n\n"),
  };
}
