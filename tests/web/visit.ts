// A visitor to the page, from disk and offline.
import type { AxeResults } from "axe-core";
import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import {
  type Browser,
  type BrowserContextOptions,
  type Locator,
  type Page,
  chromium,
  firefox,
} from "playwright-core";
import { variable } from "./inputs.ts";

// Playwright is held at 1.64: later ones send a command that Firefox 157 lacks.
const IN_FIREFOX = variable("ENGINE") === "firefox";

export const DESKTOP = { viewport: { width: 1280, height: 800 } };
export const PHONE = { viewport: { width: 360, height: 740 }, isMobile: !IN_FIREFOX, hasTouch: true };

const QUIET = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Firefox takes these options only as preferences of the whole browser. */
function preferences({ colorScheme, javaScriptEnabled = true }: BrowserContextOptions) {
  return {
    "ui.useOverlayScrollbars": 1,
    // Playwright loses track of a page that comes back from this cache.
    "browser.sessionhistory.max_total_viewers": 0,
    "layout.css.prefers-color-scheme.content-override": colorScheme === "dark" ? 0 : 1,
    "javascript.enabled": javaScriptEnabled,
  };
}

const browsers = new Map<string, Promise<Browser>>();

export async function newTab(options: BrowserContextOptions = DESKTOP): Promise<Page> {
  const firefoxUserPrefs = preferences(options);
  const key = IN_FIREFOX ? JSON.stringify(firefoxUserPrefs) : "";
  // The channel drives a stock Firefox, over WebDriver BiDi.
  const launch = () =>
    IN_FIREFOX
      ? firefox.launch({ channel: "moz-firefox", executablePath: variable("FIREFOX"), firefoxUserPrefs })
      : chromium.launch({ executablePath: variable("CHROMIUM"), args: QUIET });
  const browser = browsers.get(key) ?? launch();
  browsers.set(key, browser);
  return (await browser).newPage({ offline: true, ...options });
}

export async function closeBrowser(): Promise<void> {
  for (const browser of browsers.values()) await (await browser).close();
}

export class Visitor {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Loads the page afresh, and waits for the grader, which starts after the load event. */
  async arrive(hash = ""): Promise<void> {
    await this.page.goto("about:blank");
    await this.page.goto(pathToFileURL(variable("PAGE")).href + hash);
    // The notice is all that a browser with no JavaScript shows.
    await this.page.locator("#quiz > .quiz, #quiz > noscript > .notice").waitFor();
  }

  /** Lets the page draw what the last event changed. */
  async settle(): Promise<void> {
    await this.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))");
  }

  box(label: string): Locator {
    return this.page.getByRole("textbox", { name: label, exact: true });
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async answer(number: string, unit: string): Promise<void> {
    await this.box("Number").fill(number);
    await this.box("Unit").fill(unit);
    await this.press("Grade");
  }

  /** Returns once the page has taken the file or refused it. */
  async open(name: string, content: string | Buffer): Promise<void> {
    await this.page
      .getByLabel("Open a problem file")
      .setInputFiles({ name, mimeType: "text/plain", buffer: Buffer.from(content) });
    // By its whole name, or `walk.jsonl` from before would pass for `walk.json`.
    const taken = this.page.locator(".source-bar").getByText(name, { exact: true });
    const refused = this.page.locator(".fault", { hasText: `${name}:` });
    await taken.or(refused).first().waitFor();
  }

  async text(selector: string): Promise<string> {
    await this.settle();
    return (await this.page.locator(selector).first().textContent()) ?? "";
  }

  verdict(): Promise<string> {
    return this.text(".headline .verdict");
  }

  problem(): Promise<string> {
    return this.text(".quiz .permalink");
  }
}

/** Collects each request that is not for the page at `path`, and each error in the console. */
export function surprisesIn(page: Page, path: string): string[] {
  const surprises: string[] = [];
  const allowed = [pathToFileURL(path).href, "data:", "blob:"];
  page.on("pageerror", (error) => surprises.push(error.message));
  page.on("console", (message) => surprises.push(message.text()));
  page.on("request", (request) => {
    if (!allowed.some((start) => request.url().startsWith(start))) surprises.push(request.url());
  });
  return surprises;
}

/** The barriers that axe finds in `scope`, once its source has been run in the page. */
export async function barriersIn(page: Page, scope: string): Promise<string[]> {
  // Preloading would fetch the style sheet, which the page's policy forbids.
  const { violations } = await page.evaluate<AxeResults>(`axe.run("${scope}", { preload: false })`);
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

/** A test of the quiz in a fresh tab. It also fails on any request, dialog or error in the console. */
export function visit(
  name: string,
  steps: (visitor: Visitor) => Promise<void>,
  options: BrowserContextOptions = DESKTOP,
): void {
  void test(name, async (context) => {
    const page = await newTab(options);
    context.after(() => page.close());
    const surprises = surprisesIn(page, variable("PAGE"));
    page.on("dialog", (dialog) => {
      surprises.push(`a dialog: ${dialog.message()}`);
      void dialog.dismiss();
    });
    const visitor = new Visitor(page);
    await visitor.arrive();
    await steps(visitor);
    assert.deepEqual(surprises, []);
  });
}
