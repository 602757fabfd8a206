// Problem files that the visitor opens.
import assert from "node:assert/strict";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import { variable } from "./inputs.ts";
import { PHONE, Visitor, closeBrowser, newTab, visit } from "./visit.ts";

after(closeBrowser);

const FORMATS = {
  "walk.problem.toml": 'question = "How far?"\nanswer = "5 km"\n',
  "walk.jsonl": '{"id": "walk", "question": "How far?", "answer": "5 km"}\n',
  "walk.json": '[{"id": "walk", "question": "How far?", "answer": "5 km"}]',
  "walk.csv": "\uFEFFid,question,answer\r\nwalk,How far?,5 km\r\n",
  "walk.tsv": Buffer.from("\uFEFFid\tquestion\tanswer\nwalk\tHow far?\t5 km\n", "utf16le"),
};

visit("every format opens, and the corpus comes back with its score", async (visitor) => {
  await visitor.answer("1", "kW");
  for (const [name, content] of Object.entries(FORMATS)) {
    await visitor.open(name, content);
    assert.deepEqual([await visitor.problem(), await visitor.text("#question")], ["walk", "How far?"], name);
    assert.equal(await visitor.page.getByRole("slider").count(), 0);
    await visitor.answer("5000", "m");
    assert.equal(await visitor.text(".score"), "Score 1 of 1", name);
  }
  await visitor.press("Back to the built-in problems");
  assert.equal(await visitor.problem(), "power_budget-121");
  assert.equal(await visitor.text(".score"), "Score 0 of 1");
});

visit("a list has a pair of boxes, a verdict and a picture for each part", async (visitor) => {
  await visitor.open("trip.toml", 'answer = ["5 km", "2 h"]\nmatch = "ordered"\n');
  const typed = { "Number 1": "5000", "Unit 1": "m", "Number 2": "100", "Unit 2": "min" };
  for (const [label, text] of Object.entries(typed)) await visitor.box(label).fill(text);
  await visitor.press("Grade");
  assert.equal(await visitor.verdict(), "numeric_off");
  assert.deepEqual(await visitor.page.locator(".part .verdict").allTextContents(), [
    "correct",
    "numeric_off",
  ]);
  assert.deepEqual(await visitor.page.locator(".part .flag").allTextContents(), ["5 km", "1.66667 h"]);
  await visitor.press("Another spelling");
  assert.equal(await visitor.verdict(), "correct");
});

visit("a formula is typeset as it is read, and is graded by value and by dimension", async (visitor) => {
  await visitor.open(
    "fall.toml",
    `question = "A ball falls from a height h. Find its speed v."\nanswer = 'v = \\sqrt{2gh}'\n`,
  );
  const [box, reading] = [visitor.box("Formula"), visitor.page.locator(".boxes .reading")];
  await box.fill("sqrt(2g");
  assert.match((await reading.textContent()) ?? "", /lacks a bracket/);
  await box.fill("sqrt(4gh/2)");
  assert.equal(await reading.locator("msqrt mfrac").count(), 1);
  await box.press("Enter");
  assert.deepEqual([await visitor.verdict(), await visitor.text(".score")], ["correct", "Score 1 of 1"]);
  await box.fill("2gh");
  await visitor.press("Grade");
  assert.match(await visitor.text(".result .why"), /is a speed squared, but the answer must be a speed/);
  const shown = { "The key": "correct", "Three times": "numeric_off", "Wrong kind": "dimension_wrong" };
  for (const [sample, verdict] of Object.entries(shown)) {
    await visitor.press(sample);
    assert.equal(await visitor.verdict(), verdict, sample);
  }
});

visit("a list may have a formula among its quantities", async (visitor) => {
  await visitor.open("fall.toml", 'answer = ["sqrt(2*g*h)", "4.4 m/s"]\nmatch = "ordered"\n');
  const typed = { "Formula 1": "(2gh)^0.5", "Number 2": "15.84", "Unit 2": "km/h" };
  for (const [label, text] of Object.entries(typed)) await visitor.box(label).fill(text);
  await visitor.press("Grade");
  assert.equal(await visitor.verdict(), "correct");
  assert.deepEqual(await visitor.page.locator(".part .flag").allTextContents(), ["4.4 m/s"]);
});

visit("a problem's own settings hold in the unit box", async (visitor) => {
  await visitor.open("bridge.toml", 'answer = "364.4 smoot"\n[units]\nsmoot = "1.7018 m"\n');
  await visitor.box("Unit").fill("smoots");
  assert.match(await visitor.text(".boxes .reading"), /a length: 1\.7018 m/);
});

visit("faulty rows are named by line and column, and the others are asked", async (visitor) => {
  const rows = [
    '{"id": "a", "answer": "57 F"}',
    '{"id": "b", "answer": "1 m"}',
    "{",
    '{"id": "b", "answer": "2 m"}',
  ];
  await visitor.open("mixed.jsonl", rows.join("\n"));
  const [ambiguous, broken, repeated, ...rest] = await visitor.page.locator(".fault").allTextContents();
  assert.match(ambiguous ?? "", /^mixed\.jsonl:1:27: F .*farad/);
  assert.match(broken ?? "", /^mixed\.jsonl:3:/);
  assert.match(repeated ?? "", /^mixed\.jsonl:4:9: the id b is used earlier/);
  assert.deepEqual(rest, []);
  assert.equal(await visitor.problem(), "b");
});

visit("a file that cannot be used is refused with the cause, and the quiz stays", async (visitor) => {
  const refusals: [string, string | Buffer, RegExp][] = [
    ["notes.txt", "5 km", /^notes\.txt: the name must end in \.toml/],
    ["empty.jsonl", "", /^empty\.jsonl: there is no problem/],
    ["broken.toml", 'id = "a"\nanswer = "5 km\n', /^broken\.toml:2:/],
    ["keyless.json", '{"question": "Why?"}', /^keyless\.json:1:\d+: .*answer/],
    [
      "latin.csv",
      Buffer.from("id,answer\na,5 °C\n", "latin1"),
      /^latin\.csv: line 2 is not valid UTF-8.*CSV UTF-8/,
    ],
    ["deep.json", "[".repeat(100_000), /^deep\.json:1:/],
    ["huge.jsonl", Buffer.alloc(20_000_001, "\n"), /^huge\.jsonl: the file is over 20 MB/],
  ];
  for (const [name, content, cause] of refusals) {
    await visitor.open(name, content);
    assert.match(await visitor.text(".fault"), cause);
  }
  await visitor.answer("3.96", "kW");
  assert.equal(await visitor.verdict(), "correct");
});

visit(
  "on a phone, the cause of a refusal comes into view",
  async (visitor) => {
    await visitor.page.locator(".source-bar").scrollIntoViewIfNeeded();
    await visitor.open("empty.csv", "");
    const notice = await visitor.page.getByRole("alert").boundingBox();
    assert.ok(notice && notice.y >= 0 && notice.y + notice.height <= PHONE.viewport.height);
  },
  PHONE,
);

visit("a link to a problem of one's own works once its file is open", async (visitor) => {
  await visitor.arrive("#problem=b%2F2+%23");
  await visitor.open("two.csv", "id,answer\na,1 m\nb/2 #,2 m\n");
  assert.equal(await visitor.problem(), "b/2 #");
});

visit(
  "markup in a file stays text, and long words stay on the screen",
  async (visitor) => {
    const markup = "<img src=x onerror=alert(1)></script>";
    const long = markup + "x".repeat(200);
    const problem = {
      id: long,
      question: long,
      family: long,
      reason: long,
      answer: [{ value: "1 m", feedback: markup }],
    };
    await visitor.open("<img src=x>.json", JSON.stringify([problem, { id: "bad", answer: markup }]));
    await visitor.answer("1", "m");
    assert.deepEqual([await visitor.problem(), await visitor.text("#question")], [long, long]);
    assert.ok((await visitor.text(".result .feedback")).includes(markup));
    assert.equal(await visitor.page.locator("img").count(), 0);
    assert.equal(await visitor.page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
  },
  PHONE,
);

const OWN =
  String.raw`question = 'Is $v = \frac{d}{t}$ or $\nope$ </script> worth $5 or $6?'` + '\nanswer = "5 km"\n';

visit("a page is saved with its problems inside, and typesets their mathematics", async (visitor) => {
  await visitor.open("walk.toml", OWN);
  const [download] = await Promise.all([
    visitor.page.waitForEvent("download"),
    visitor.press("Save as a page"),
  ]);
  const saved = join(dirname(variable("PAGE")), download.suggestedFilename());
  await download.saveAs(saved);
  const page = await newTab();
  await page.goto(pathToFileURL(saved).href);
  const student = new Visitor(page);
  await student.answer("5000", "m");
  assert.deepEqual([await student.problem(), await student.verdict()], ["walk", "correct"]);
  assert.equal(await page.locator("#question math mfrac").count(), 1);
  assert.match(await student.text("#question"), /or \\nope <\/script> worth \$5 or \$6\?$/);
});

visit("a link to a built-in problem keeps the file and its score", async (visitor) => {
  await visitor.open("walk.toml", OWN);
  await visitor.answer("5", "km");
  await visitor.page.locator("#verdicts").getByRole("link", { name: "estimation-366" }).click();
  await visitor.press("Back to walk.toml");
  assert.equal(await visitor.text(".score"), "Score 1 of 1");
});

visit("half a list shows a key, so no later answer is scored", async (visitor) => {
  await visitor.open("trip.toml", 'answer = ["5 km", "2 h"]\nmatch = "ordered"\n');
  const tries: Record<string, string>[] = [
    { "Number 1": "1", "Unit 1": "km" },
    { "Number 1": "5", "Number 2": "2", "Unit 2": "h" },
  ];
  for (const typed of tries) {
    for (const [label, text] of Object.entries(typed)) await visitor.box(label).fill(text);
    await visitor.press("Grade");
  }
  assert.deepEqual([await visitor.verdict(), await visitor.text(".score")], ["correct", "Score 0 of 1"]);
});

visit("the example opens with no fault, and a working that misses its key is one", async (visitor) => {
  const example = await visitor.text(".example pre");
  await visitor.open("example.toml", example);
  assert.equal(await visitor.page.locator(".fault").count(), 0);
  await visitor.open("slip.toml", example.replace("5 km", "6 km"));
  assert.match(await visitor.text(".fault"), /^slip\.toml:\d+:\d+: .*working/);
});

visit("a problem with a faulty key is not asked, and what cannot be typeset is named", async (visitor) => {
  const rows = [
    { id: "slip", question: "How far?", answer: "6 km", working: "2 km + 3 km" },
    { id: "good", question: String.raw`10 $\mu$F at 25$^\circ$C, or $\nope$?`, answer: "1 m" },
  ];
  await visitor.open("two.json", JSON.stringify(rows));
  const [key, typesetting] = await visitor.page.locator(".fault").allTextContents();
  assert.match(key ?? "", /so the problem is not asked$/);
  assert.match(typesetting ?? "", /^in good, \\nope cannot be typeset/);
  assert.deepEqual(
    await visitor.page.getByLabel("Problem", { exact: true }).locator("option").allTextContents(),
    ["good"],
  );
  assert.equal(await visitor.page.locator("#question math").count(), 2);
});

visit("parts have their names, Enter goes from one to the next, and half is half", async (visitor) => {
  const answer = [
    { value: "t = 2 s", score: 1 },
    { value: "v_0 = 20 m/s", score: 1 },
  ];
  const problem = { answer, match: "ordered", class: "constant", feedback: "Use $v = gt$." };
  await visitor.open("fall.json", JSON.stringify(problem));
  assert.equal(await visitor.text(".precision"), "Right if it is at most 4.76 % too low or 5 % too high.");
  await visitor.box("Number t").focus();
  await visitor.page.keyboard.type("2\ns\n19.03\nm/s\n");
  assert.equal(await visitor.box("Unit v_0").inputValue(), "m/s");
  assert.deepEqual(await visitor.page.locator(".part > p > b").first().textContent(), "Part t");
  assert.equal(await visitor.text(".score"), "Score 0.5 of 1");
  assert.equal(await visitor.page.locator(".feedback math").count(), 1);
  assert.doesNotMatch(await visitor.text(".result"), /class|tolerance is set/);
});

visit(
  "a long formula scrolls, and the page does not",
  async (visitor) => {
    const long = "a + b + ".repeat(30);
    await visitor.open(
      "long.json",
      JSON.stringify({ question: `$${long}c$ and $$${long}c$$`, answer: "1 m" }),
    );
    assert.equal(await visitor.page.evaluate("document.documentElement.scrollWidth"), PHONE.viewport.width);
    assert.equal(await visitor.page.locator('#question .formula[tabindex="0"]').count(), 2);
  },
  PHONE,
);

visit("a file is opened with its settings", async (visitor) => {
  const texts = { "dimgrade.toml": '[units]\nsack = "50 kg"', "mill.csv": "answer\n2 sack\n3 sack" };
  await visitor.page.getByLabel("Open a problem file").setInputFiles(
    Object.entries(texts).map(([name, text]) => ({
      name,
      mimeType: "text/plain",
      buffer: Buffer.from(text),
    })),
  );
  await visitor.page.locator(".source-bar", { hasText: "2 problems from mill.csv" }).waitFor();
  await visitor.answer("100", "kg");
  assert.equal(await visitor.verdict(), "correct");
});
