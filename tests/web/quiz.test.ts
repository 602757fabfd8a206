import assert from "node:assert/strict";
import { after } from "node:test";
import { WAY_LABELS } from "../../bindings/web/page/shared/ways.ts";
import type { Way } from "../../bindings/web/pkg/dimgrade_web.js";
import { CORPUS, SHOWN } from "./inputs.ts";
import { PHONE, type Visitor, closeBrowser, visit } from "./visit.ts";

after(closeBrowser);

async function sideOfWindow({ page }: Visitor): Promise<string> {
  const [window, dot] = [
    await page.locator(".ruler .window").boundingBox(),
    await page.locator(".ruler circle").boundingBox(),
  ];
  assert.ok(window && dot);
  const x = dot.x + dot.width / 2;
  return x < window.x ? "below" : x > window.x + window.width ? "above" : "inside";
}

visit("an answer in another unit is right, and the sentence says why", async (visitor) => {
  assert.match(await visitor.text("#question"), /22 m\^2/);
  await visitor.answer("3960", "J/s");
  assert.equal(await visitor.verdict(), "correct");
  assert.match(await visitor.text(".result .why"), /^3960 J\/s, which is 3\.96 kW, matches the key/);
});

visit("the unit box says how it is read, as one types", async (visitor) => {
  await visitor.box("Unit").pressSequentially("kW");
  assert.match(await visitor.text(".boxes .reading"), /kilowatt, a power: 1000 W/);
  await visitor.box("Unit").pressSequentially("h");
  assert.match(await visitor.text(".boxes .reading"), /an energy: 3600000 J/);
  await visitor.box("Unit").fill("F");
  assert.match(await visitor.text(".boxes .reading"), /farad.*Fahrenheit/);
  await visitor.box("Unit").fill("killowatt");
  assert.match(await visitor.text(".boxes .reading"), /did you mean kilowatt/);
});

visit("each sample shows its verdict, and none is scored", async (visitor) => {
  for (const [way, verdict] of Object.entries(SHOWN)) {
    await visitor.press(WAY_LABELS[way as Way]);
    assert.equal(await visitor.verdict(), verdict, way);
  }
  await visitor.press("The key");
  assert.equal(await visitor.box("Number").inputValue(), "3.96");
  await visitor.press("Grade");
  assert.equal(await visitor.text(".score"), "Score 0 of 0");
});

visit("the picture puts an answer on the right side of the window", async (visitor) => {
  const cases = [
    ["3.99", "kW", "inside"],
    ["4.01", "kW", "above"],
    ["3900", "W", "below"],
    ["-1", "MW", "below"],
    ["1e300", "W", "above"],
  ] as const;
  for (const [number, unit, side] of cases) {
    await visitor.answer(number, unit);
    assert.equal(await sideOfWindow(visitor), side, `${number} ${unit}`);
  }
  assert.equal(await visitor.text(".ruler figcaption"), "Right from 3.92079 kW to 3.9996 kW");
  await visitor.answer("3.96", "kWh");
  assert.equal(await visitor.page.locator(".ruler").count(), 0);
});

visit("the slider fills the boxes, and follows them", async (visitor) => {
  const slider = visitor.page.getByRole("slider");
  await visitor.box("Number").fill("3860");
  await visitor.box("Unit").fill("W");
  await slider.press("ArrowRight");
  assert.deepEqual(
    [await visitor.box("Number").inputValue(), await visitor.box("Unit").inputValue()],
    ["3.96", "kW"],
  );
  await slider.press("End");
  assert.equal(await visitor.box("Number").inputValue(), "10");
});

visit("the score counts the first answer to each problem", async (visitor) => {
  await visitor.press("Grade");
  assert.equal(await visitor.verdict(), "no_answer");
  assert.equal(await visitor.text(".score"), "Score 0 of 0");
  await visitor.answer("5", "kW");
  await visitor.answer("3.96", "kW");
  assert.equal(await visitor.text(".score"), "Score 0 of 1");
  await visitor.page.getByLabel("Problem", { exact: true }).selectOption("temperature-091");
  await visitor.answer("14", "°C");
  assert.equal(await visitor.text(".score"), "Score 1 of 2");
});

visit("the family filter keeps to one family, and wraps round", async (visitor) => {
  const choices = visitor.page.getByLabel("Problem", { exact: true }).locator("option");
  assert.equal(await choices.count(), CORPUS.length);
  const family = CORPUS.filter((problem) => problem.family === "temperature").map(({ id }) => id);
  await visitor.page.getByLabel("Family", { exact: true }).selectOption("temperature");
  assert.equal(await visitor.problem(), family[0]);
  assert.deepEqual(await choices.allTextContents(), family);
  await visitor.press("Previous problem");
  assert.equal(await visitor.problem(), family.at(-1));
  await visitor.press("Next problem");
  assert.equal(await visitor.problem(), family[0]);
  await visitor.press("Random problem");
  assert.ok(family.slice(1).includes(await visitor.problem()));
});

visit("each problem has a link", async (visitor) => {
  await visitor.press("Next problem");
  const id = await visitor.problem();
  await visitor.arrive(await visitor.page.evaluate<string>("location.hash"));
  assert.equal(await visitor.problem(), id);

  await visitor.page.locator("#verdicts").getByRole("link", { name: "estimation-366" }).click();
  await visitor.page.locator(".quiz").getByRole("link", { name: "estimation-366" }).waitFor();
  const question = await visitor.page.locator("#question").boundingBox();
  assert.ok(question && question.y > 0 && question.y < 400, "the quiz is scrolled into view");
});

visit("a link to no problem says so, and leaves the quiz working", async (visitor) => {
  await visitor.arrive("#problem=%3Cb%3E%zz");
  assert.match(await visitor.text(".notice"), /No problem here has the id “<b>%zz”/);
  await visitor.answer("3.96", "kW");
  assert.equal(await visitor.verdict(), "correct");
});

visit("the keyboard alone answers one problem and goes on to another", async (visitor) => {
  const { keyboard } = visitor.page;
  const tabTo = async (name: string, role: "textbox" | "button") => {
    const target = visitor.page.getByRole(role, { name, exact: true }).and(visitor.page.locator(":focus"));
    for (let presses = 0; (await target.count()) === 0; presses++) {
      assert.ok(presses < 30, `Tab never reaches ${name}`);
      await keyboard.press("Tab");
    }
  };
  await tabTo("Number", "textbox");
  await keyboard.type("3.96");
  await keyboard.press("Tab");
  await keyboard.type("kW\n");
  assert.equal(await visitor.verdict(), "correct");
  await tabTo("Try another", "button");
  await keyboard.press("Enter");
  assert.notEqual(await visitor.problem(), "power_budget-121");
  await keyboard.type("7");
  assert.equal(await visitor.box("Number").inputValue(), "7");
});

visit(
  "on a phone, the verdict comes into view",
  async (visitor) => {
    await visitor.page.getByRole("button", { name: "Three times" }).click();
    await visitor.settle();
    const verdict = await visitor.page.getByRole("status").boundingBox();
    assert.ok(verdict && verdict.y >= 0 && verdict.y + verdict.height <= PHONE.viewport.height);
  },
  PHONE,
);

visit("typed markup stays text", async (visitor) => {
  const markup = `<img src=x onerror=alert(1)></script><b>`;
  await visitor.answer("3", markup);
  await visitor.box("Type any unit").fill(markup);
  assert.match(await visitor.text("#explored"), /</);
  assert.match(await visitor.text(".boxes .reading"), /</);
  assert.equal(await visitor.page.locator("img").count(), 0);
});

visit("the precision is told first, and a verdict goes when its answer does", async (visitor) => {
  assert.equal(await visitor.text(".precision"), "Right if it is at most 0.99 % too low or 1 % too high.");
  await visitor.answer("3,96", "kW");
  assert.match(await visitor.text(".result .why"), /write a point, as in 3\.96 kW\.$/);
  await visitor.box("Number").fill("3.96");
  await visitor.page.locator(".result .waiting").waitFor();
});

visit("Enter in the number box goes on to an empty unit box, and spends no try", async (visitor) => {
  await visitor.box("Number").pressSequentially("3.96x10^3");
  await visitor.page.keyboard.type("\nW\n");
  assert.equal(await visitor.text(".score"), "Score 1 of 1");
  await visitor.box("Unit").fill("");
  await visitor.box("Number").fill("3.96 kW");
  await visitor.box("Number").press("Enter");
  assert.equal(await visitor.verdict(), "correct");
});

visit(
  "on a phone, a finger that moves a pixel at a time reaches every step of a slider, and a right one",
  async (visitor) => {
    const [slider, { mouse }] = [visitor.page.getByRole("slider"), visitor.page];

    for (const id of ["temperature-091", "power_budget-121", "estimation-366"]) {
      await visitor.page.getByLabel("Problem", { exact: true }).selectOption(id);
      await slider.scrollIntoViewIfNeeded();
      const track = await slider.boundingBox();
      assert.ok(track);
      const [y, pixels] = [track.y + track.height / 2, new Map<string, number>()];
      await mouse.move(track.x + track.width / 2, y);
      await mouse.down();
      for (let x = Math.ceil(track.x); x < track.x + track.width; x++) {
        await mouse.move(x, y);
        pixels.set(await slider.inputValue(), x);
      }
      const [first, last] = [await slider.getAttribute("min"), await slider.getAttribute("max")];
      assert.equal(pixels.size, Number(last) - Number(first) + 1, id);
      await mouse.move(pixels.get("0") ?? NaN, y);
      await mouse.up();
      await visitor.press("Grade");
      assert.equal(await visitor.verdict(), "correct", id);
    }
  },
  PHONE,
);

visit("once the key has been seen, no answer is scored", async (visitor) => {
  await visitor.press("The key");
  await visitor.answer("3960", "W");
  assert.equal(await visitor.text(".score"), "Score 0 of 0");
});

visit("the line under the unit box says what the verdict goes by", async (visitor) => {
  await visitor.answer("3.96", "kW in all");
  assert.equal(await visitor.verdict(), "correct");
  assert.match(await visitor.text(".boxes .reading"), /^Read as kilowatt/);
});

visit("the verdict comes between Grade and the samples", async ({ page }) => {
  const parts = await page.locator(".problem > *").all();
  assert.deepEqual(await Promise.all(parts.map((part) => part.getAttribute("class"))), [
    "asking",
    "result",
    "samples",
  ]);
});
