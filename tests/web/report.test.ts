// The page that `dimgrade grade --html` writes.
import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { dirname, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { variable } from "./inputs.ts";
import { PHONE, Visitor, closeBrowser, newTab } from "./visit.ts";

const REPORT = join(dirname(variable("PAGE")), "report.html");
const LONG = `"${"More working.\n".repeat(200)}Final answer: 3 m"`;
const input = `model,answer,reply\nm10,2 m,${LONG}\nm9,2 m,2 m\nm9,2 m,2 s\nm2,2 m,200 cm\n`;
execFileSync(variable("DIMGRADE"), ["grade", "-", "--html", REPORT], { input });

after(closeBrowser);

void test("models are ranked, can be sorted, and lead to their replies, also after Back", async () => {
  const page = await newTab(PHONE);
  await page.goto(pathToFileURL(REPORT).href);
  const names = page.locator('[data-shows="model"]');
  const shown = (text: string) => page.locator("#shown", { hasText: text }).waitFor();
  assert.deepEqual(await names.allTextContents(), ["m2", "m9", "m10"]);
  const interval = await page.locator(".interval").last().boundingBox();
  assert.ok(interval && interval.x + interval.width <= PHONE.viewport.width);
  await page.getByRole("button", { name: "accuracy" }).dblclick();
  assert.deepEqual(await names.allTextContents(), ["m10", "m9", "m2"]);

  await page.locator('[data-filter="verdict"]').selectOption("not correct");
  await shown("2 of 4");
  await names.getByText("m9").click();
  await shown("1 of 4");
  await page.goto("about:blank");
  await page.goBack();
  // A browser that restores the filters does so just after the load event.
  await new Visitor(page).settle();
  await shown((await page.locator('[data-filter="model"]').inputValue()) === "m9" ? "1 of 4" : "4 of 4");
});

void test("a long reply opens at the text that was read", async () => {
  const page = await newTab();
  await page.goto(pathToFileURL(REPORT).href);
  await page.locator("summary", { hasText: "m10" }).click();
  await page.waitForFunction("document.querySelector('details[open] pre').scrollTop > 0");
  const [text, mark] = await Promise.all(
    ["pre", "mark"].map((part) => page.locator(`details[open] ${part}`).boundingBox()),
  );
  assert.ok(text && mark && mark.y > text.y && mark.y < text.y + text.height);
});

void test("a class's report starts with what awaits review, and lists the answers to a question", async () => {
  const path = join(dirname(REPORT), "class.html");
  const rows = 'id,student,answer,reply\na,S1,2.5 m,"2,5 m"\nb,S1,3 s,3 s\na,S2,2.5 m,1 m\nb,S2,3 s,3 s\n';
  // The exit status says that an answer awaits review.
  assert.equal(spawnSync(variable("DIMGRADE"), ["grade", "-", "--html", path], { input: rows }).status, 1);
  const page = await newTab(PHONE);
  await page.goto(pathToFileURL(path).href);
  assert.equal(await page.locator("h2").first().textContent(), "To review");
  assert.equal(await page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  await page.locator('#questions [data-shows="question"]').first().click();
  await page.locator('[data-filter="mark"]').selectOption("no marks");
  await page.locator("#shown", { hasText: "1 of 4" }).waitFor();
  assert.match((await page.locator("details:visible summary").textContent()) ?? "", /^0 of 1a S2/);
});
