// What runs in the browser: it starts the grader, and brings the quiz and the unit explorer to life.
import startGrader, { ProblemSet } from "#grader";
import { render } from "preact";
import { fileInside } from "./quiz/own-page.ts";
import { Quiz } from "./quiz/quiz.tsx";
import { read, sourceOf } from "./quiz/source.ts";
import { element, embeddedModule } from "./shared/browser.ts";
import { UnitExplorer } from "./unit-explorer.tsx";

const quiz = element("quiz");
try {
  await startGrader({ module_or_path: await embeddedModule() });
  const corpus = sourceOf(ProblemSet.corpus());
  quiz.replaceChildren();
  const inside = fileInside();
  render(<Quiz corpus={corpus} inside={inside && read(inside).source} />, quiz);
  render(<UnitExplorer problems={corpus.problems} />, element("explorer"));
} catch (error) {
  quiz.replaceChildren();
  render(
    <p class="notice" role="alert">
      The quiz needs WebAssembly, and could not start: {String(error)}
    </p>,
    quiz,
  );
}
