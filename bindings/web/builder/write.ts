// Writes a page to the path on the command line, or says why not.
import { writeFileSync } from "node:fs";
import type { JSX } from "preact";
import { renderToString } from "preact-render-to-string";
import { messageOf } from "../page/shared/errors.ts";
import { count } from "../page/shared/text.tsx";

export async function writePage(page: () => Promise<JSX.Element>, mostBytes: number): Promise<void> {
  const [output = ""] = process.argv.slice(2);
  try {
    const bytes = Buffer.from(`<!doctype html>\n${renderToString(await page())}\n`);
    if (bytes.length >= mostBytes) {
      throw new Error(`the page has ${count(bytes.length)} bytes, and must have under ${count(mostBytes)}`);
    }
    writeFileSync(output, bytes);
    console.error(`Wrote ${output}, ${count(bytes.length)} bytes`);
  } catch (error) {
    console.error(`error: ${output} was not written: ${messageOf(error)}`);
    process.exitCode = 1;
  }
}
