// A benchmark: how the page for checking responds to the one document in BOOK. See docs/measurements.md.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { after } from "node:test";
import { asAuthor } from "./author.ts";
import { variable } from "./inputs.ts";
import { closeBrowser } from "./visit.ts";

after(closeBrowser);

// From a key going down to the end of the next frame.
const WATCH_KEYS = `{
  window.delays = [];
  addEventListener("keydown", ({ timeStamp }) =>
    requestAnimationFrame(() => setTimeout(() => delays.push(performance.now() - timeStamp))), true);
}`;

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

asAuthor("a book is opened, typed in and checked", async (author) => {
  const [book, { page }] = [variable("BOOK"), author];
  let summary = "";
  const byCommand = await seconds(() => {
    const { stdout } = spawnSync(variable("DIMGRADE"), ["check", "--format=concise", book]);
    summary = /^\d+ errors?, \d+ warnings?/m.exec(stdout.toString())?.[0] ?? "the command failed";
  });
  const opening = await seconds(async () => {
    await author.open({ [basename(book)]: readFileSync(book) });
    await page.getByLabel(`The text of ${basename(book)}`).waitFor();
  });
  const byPage = opening + (await seconds(() => author.sees(summary)));

  await author.editor.press("Control+End");
  await page.evaluate(WATCH_KEYS);
  // The pause starts a check of the whole book, which the second sentence is typed during.
  for (const sentence of ["\n\nSome words are typed at the end of the book.", " Then the oven is at 57 F"]) {
    await page.waitForTimeout(1500);
    await page.keyboard.type(sentence, { delay: 80 });
  }
  const squiggle = await seconds(() => page.locator(".cm-line:last-child .cm-lintRange-error").waitFor());
  const delays = (await page.evaluate<number[]>("delays")).sort((a, b) => a - b);
  const [median, worst] = [delays[delays.length >> 1], delays.at(-1)].map((own) => own?.toFixed(0));
  console.log(`shown in ${opening.toFixed(1)} s, all checked in ${byPage.toFixed(1)} s`);
  console.log(`which is ${(byPage / byCommand).toFixed(1)} times the command's time`);
  console.log(`a keystroke is drawn in ${String(median)} ms, at worst ${String(worst)} ms`);
  console.log(`its squiggle comes in ${squiggle.toFixed(1)} s`);
});
