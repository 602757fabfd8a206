// An author at the page for checking, from disk and offline.
import assert from "node:assert/strict";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import type { BrowserContextOptions, Locator, Page } from "playwright-core";
import { variable } from "./inputs.ts";
import { DESKTOP, newTab, surprisesIn } from "./visit.ts";

export class Author {
  readonly page: Page;
  readonly editor: Locator;
  readonly atCursor: Locator;
  /** What the page has asked. Each question gets the answer `agrees`. */
  readonly asked: string[] = [];
  agrees = false;
  readonly #scratch: string;

  constructor(page: Page, scratch: string) {
    this.page = page;
    this.#scratch = scratch;
    this.editor = page.locator(".cm-content");
    this.atCursor = page.locator(".at-cursor[aria-busy=false]");
    page.on("dialog", (dialog) => {
      this.asked.push(dialog.message());
      void (this.agrees ? dialog.accept() : dialog.dismiss());
    });
  }

  /** Waits until the summary has this text. */
  async sees(summary: string | RegExp): Promise<void> {
    await this.page.locator(".summary[aria-busy=false]", { hasText: summary }).waitFor({ timeout: 120_000 });
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole("button", { name, exact: true });
  }

  async open(files: Record<string, string | Uint8Array>): Promise<void> {
    const paths = Object.entries(files).map(([name, content]) => {
      writeFileSync(join(this.#scratch, name), content);
      return join(this.#scratch, name);
    });
    await this.page.getByLabel("Open files or a zip").setInputFiles(paths);
  }

  /** The name and the bytes of what a button hands over. */
  async download(button: string): Promise<[string, Buffer]> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.button(button).click()]);
    return [download.suggestedFilename(), readFileSync(await download.path())];
  }

  async listed(): Promise<string[]> {
    return this.page.locator(".files summary b, .files .where").allTextContents();
  }
}

/** A test in a fresh tab, which starts on the example. It also fails on any request or error in the console. */
export function asAuthor(
  name: string,
  steps: (author: Author) => Promise<void>,
  options: BrowserContextOptions = DESKTOP,
): void {
  void test(name, async (context) => {
    const [page, scratch] = [await newTab(options), mkdtempSync(join(tmpdir(), "dimgrade-author-"))];
    context.after(async () => {
      await page.close();
      rmSync(scratch, { recursive: true });
    });
    const surprises = surprisesIn(page, variable("CHECKER"));
    const author = new Author(page, scratch);
    await page.goto(pathToFileURL(variable("CHECKER")).href);
    await author.sees("0 errors, 2 warnings in 1 file; 2 of 3 equations checked");
    await steps(author);
    assert.deepEqual(surprises, []);
  });
}
