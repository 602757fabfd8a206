// Both widths in both colour schemes.
import axe from "axe-core";
import assert from "node:assert/strict";
import { after } from "node:test";
import { DESKTOP, PHONE, barriersIn, closeBrowser, visit } from "./visit.ts";

after(closeBrowser);

for (const [width, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    visit(
      `${width}, ${colorScheme}: nothing overflows, and axe finds no barrier`,
      async (visitor) => {
        const { page } = visitor;
        const paper = await page.evaluate<string>(
          "getComputedStyle(document.documentElement).backgroundColor",
        );
        assert.equal(Number(/\d+/.exec(paper)) < 128, colorScheme === "dark", paper);

        await page.evaluate(axe.source);
        const check = async (scope: string) => {
          assert.deepEqual(await barriersIn(page, scope), []);
          assert.equal(await page.evaluate("document.documentElement.scrollWidth"), device.viewport.width);
        };
        await check("html");
        for (const sample of ["The key", "Prefix slip", "F"]) {
          await visitor.press(sample);
          await check("#quiz");
        }
      },
      { ...device, colorScheme },
    );
  }
}
