// The page for checking: files and zips, in and out again.
import { strToU8, unzipSync, zipSync } from "fflate";
import assert from "node:assert/strict";
import { after } from "node:test";
import { asAuthor } from "./author.ts";
import { closeBrowser } from "./visit.ts";

after(closeBrowser);

const CHAPTER = "\uFEFFGröße 😀: 101 KPa.\r\nOne line.\n$\\dozen \\times 12 = 145$\r\n";
const PROJECT = {
  "main.tex": strToU8("\\newcommand{\\dozen}{12}\n\\begin{document}\n\\input{parts/one}\n"),
  "parts/one.tex": strToU8(CHAPTER),
  "parts/old.tex": Uint8Array.from(Buffer.from("Größe", "latin1")),
  "draft.tex": strToU8("57 F"),
  "dimgrade.toml": strToU8("exclude = ['draft.tex']"),
  "figure.png": Uint8Array.from([0x89, 0x50, 0x4e, 0x47, 0, 1, 2]),
  "__MACOSX/._main.tex": Uint8Array.from([0, 5, 22, 7]),
};

asAuthor(
  "a project's zip is checked as a whole, and comes back with only its edits changed",
  async (author) => {
    await author.open({ "book.zip": zipSync(PROJECT) });
    await author.sees("0 errors, 2 warnings in 3 files");
    assert.deepEqual(await author.listed(), [
      "parts/one.tex",
      "Line 1 · warning · unit_style",
      "Line 3 · warning · step_value",
    ]);
    assert.match(
      await author.page.locator(".left-out").innerText(),
      /draft.tex: exclude has it\s+parts\/old.tex: line 1 is not valid UTF-8/,
    );
    await author.editor.press("Shift+F8");
    await author.page.getByLabel("The text of parts/one.tex").waitFor();
    await author.button("Write 144").click();
    await author.button("Make 1 safe fix").click();
    await author.page.keyboard.press("Control+End");
    await author.page.keyboard.press("Enter");
    await author.sees("0 errors, 0 warnings");

    const mended = strToU8(`${CHAPTER.replace("KPa", "kPa").replace("145", "144")}\r\n`);
    assert.deepEqual(await author.download("Download"), ["one.tex", Buffer.from(mended)]);
    const [name, zip] = await author.download("Download zip");
    assert.deepEqual(
      [name, { ...unzipSync(Uint8Array.from(zip)) }],
      ["book.zip", { ...PROJECT, "parts/one.tex": mended }],
    );
  },
);

asAuthor("files can be dropped, and an edit to one is seen by the others", async (author) => {
  await author.page.evaluate(`{
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File(["12 × 12 = 145"], "a.md"));
    dataTransfer.items.add(new File([""], "dimgrade.toml"));
    document.querySelector(".cm-content").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }`);
  await author.sees("0 errors, 1 warning in 2 files");
  await author.page.getByLabel("File", { exact: true }).selectOption("dimgrade.toml");
  await author.page.getByLabel("The text of dimgrade.toml").click();
  await author.page.keyboard.insertText("severity.step_value = 'error'");
  await author.sees("1 error, 0 warnings in 2 files");
});

asAuthor("a zip that cannot be used is refused with the cause, and what is open stays", async (author) => {
  const stored = zipSync({ "a.tex": strToU8("It has 101 kPa.") }, { level: 0 });
  const flipped = Buffer.from(stored);
  flipped.write("7", flipped.indexOf("101"));
  const many = Object.fromEntries(
    Array.from({ length: 10_001 }, (_, index) => [`${String(index)}.tex`, new Uint8Array()]),
  );
  const refusals: [string, Uint8Array, RegExp][] = [
    ["cut.zip", stored.slice(0, -30), /cut.zip: it is cut short, damaged or no zip/],
    ["flipped.zip", flipped, /flipped.zip: a.tex in it cannot be unpacked/],
    ["large.zip", new Uint8Array(101e6), /large.zip has 101 MB, over the limit of 100 MB/],
    [
      "dense.zip",
      zipSync({ "a.tex": new Uint8Array(257 << 20) }, { level: 1 }),
      /dense.zip: what it holds is larger than the limit of 256 MiB/,
    ],
    ["many.zip", zipSync(many), /many.zip: it has more than the limit of 10000 files/],
    ["pictures.zip", zipSync({ "a.png": PROJECT["figure.png"] }), /There is no document here/],
  ];
  for (const [name, bytes, cause] of refusals) {
    await author.open({ [name]: bytes });
    await author.page.getByRole("alert").getByText(cause).waitFor();
  }
  await author.sees("2 warnings in 1 file");
});

asAuthor("edits are not discarded unasked", async (author) => {
  await author.button("Make 1 safe fix").click();
  await author.sees("1 warning");
  await Promise.all([author.page.waitForEvent("dialog"), author.open({ "a.md": "57 F" })]);
  assert.match(await author.editor.innerText(), /220 kPa/);
  await author.download("Download");
  await author.open({ "b.md": "57 F" });
  await author.sees("1 error");
  assert.equal(author.asked.length, 1);
});
