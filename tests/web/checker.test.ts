// The page for checking: its editor, by mouse, keyboard and touch.
import axe from "axe-core";
import assert from "node:assert/strict";
import { after } from "node:test";
import { asAuthor } from "./author.ts";
import { DESKTOP, PHONE, barriersIn, closeBrowser } from "./visit.ts";

after(closeBrowser);

asAuthor("the example shows its slip, with a hover and a fix", async (author) => {
  const { page } = author;
  assert.deepEqual(await author.listed(), [
    "example.tex",
    "Line 5 · warning · value_mismatch",
    "Line 9 · warning · unit_style",
  ]);
  await page.locator(".cm-lintRange-warning", { hasText: "KPa" }).hover({ position: { x: 12, y: 8 } });
  const tooltip = page.locator(".cm-tooltip-hover", { hasText: "220 kPa is a pressure" });
  await tooltip.getByRole("button", { name: "Write kPa" }).click();
  await author.sees("0 errors, 1 warning");
  assert.match(await author.editor.innerText(), /220 kPa/);
});

asAuthor("the keyboard reaches a finding, its page and its fixes, and leaves the editor", async (author) => {
  const { keyboard } = author.page;
  await author.editor.focus();
  await keyboard.press("F8");
  await author.atCursor.getByText("(20) is put in for").waitFor();
  await keyboard.press("Tab");
  assert.equal(await author.page.locator(".cm-content:focus").count(), 0);
  await author.atCursor.getByText("Explain value_mismatch").press("Enter");
  await author.atCursor.getByText("Finds a value that is used or repeated").waitFor();
  await author.editor.focus();
  await keyboard.press("Control+.");
  await author.page.locator("button:focus", { hasText: "Update 2 values" }).waitFor();
  await keyboard.press("Enter");
  await author.sees("0 errors, 1 warning");
  assert.match(await author.editor.innerText(), /\(1200\)\(25\)\^2 = 375/);
  await keyboard.press("Control+z");
  await author.sees("0 errors, 2 warnings");
});

asAuthor(
  "pasted text is read in the markup that is chosen, and an equation says what it lacks",
  async (author) => {
    const { page } = author;
    await author.button("Paste text").click();
    await author.sees("no equations found");
    await page.keyboard.insertText(
      "A body of mass $m$ and speed $v$ has the kinetic energy $K = 1/2 m v^2$.",
    );
    await page.getByLabel("Markup").selectOption("Typst");
    await page.getByLabel("The text of text.typ").waitFor();
    await author.sees("0 of 1 equation checked");
    await author.button("Unchecked equations").click();
    await author.button(/until the symbols are declared/).click();
    await author.atCursor.getByText("// dimgrade: let K: J, m: kg, v: m/s").waitFor();
    await author.button("Declare the symbols of this equation").click();
    await author.sees("1 of 1 equation checked");
    await page.locator(".cm-line .checked").waitFor();
  },
);

asAuthor("an author's text and names stay text", async (author) => {
  const markup = "<img src=x onerror=alert(1)>";
  await author.open({ [`${markup}.md`]: `$x = 3 \\cdot \\unknown{${markup}} + y$ and 57 F\n` });
  await author.sees("1 error");
  await author.button("Unchecked equations").click();
  await author.button(/not understood/).click();
  await author.atCursor.getByText("Not checked").waitFor();
  assert.equal(await author.page.locator("img[src=x]").count(), 0);
  assert.deepEqual(author.asked, []);
});

asAuthor("a book of 1 MB can be edited at its end", async (author) => {
  const section = (index: number) =>
    `\\section{Part ${String(index)}}\n${"Some words about nothing in particular. ".repeat(50)}\n\n$12 \\times 12 = 144$\n\n`;
  await author.open({ "book.tex": Array.from({ length: 500 }, (_, index) => section(index)).join("") });
  await author.sees("500 of 500 equations checked");
  await author.editor.press("Control+End");
  await author.page.keyboard.type("It is 57 F.");
  await author.sees("1 error");
  assert.deepEqual(await author.listed(), ["book.tex", "Line 2501 · error · unit_ambiguous"]);
});

for (const [width, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
  for (const colorScheme of ["light", "dark"] as const) {
    asAuthor(
      `${width}, ${colorScheme}: a finding is mended with no hover, nothing overflows, and axe finds no barrier`,
      async (author) => {
        const { page } = author;
        await page.evaluate(axe.source);
        await author.button(/is put in for/).click();
        await author.button("Write (25)").waitFor();
        assert.deepEqual(await barriersIn(page, "html"), []);
        assert.equal(await page.evaluate("document.documentElement.scrollWidth"), device.viewport.width);
        await author.button(/^Update/).click();
        await author.sees("1 warning");
      },
      { ...device, colorScheme },
    );
  }
}
