import type { Listing, ProblemSet } from "#grader";
import type { JSX } from "preact";
import { linkTo } from "../shared/link.ts";
import { Question } from "../shared/text.tsx";
import { Explanation, VerdictTag } from "../shared/verdicts.tsx";
import { WAY_LABELS } from "../shared/ways.ts";
import { Section } from "./section.tsx";

const FIXED_PROBLEMS = ["power_budget-121", "estimation-366", "temperature-091"];

function Answers({
  corpus,
  listing: { id, question },
}: {
  corpus: ProblemSet;
  listing: Listing;
}): JSX.Element {
  return (
    <article>
      <div>
        <h3>
          <a class="permalink" href={linkTo(id)}>
            {id}
          </a>
        </h3>
        <p class="question">
          <Question text={question ?? ""} />
        </p>
      </div>
      {corpus.samples(id).map(({ way, entries }) => {
        const { answer } = corpus.attempt(id, entries);
        const grade = corpus.grade(id, `Final answer: ${answer}`);
        return (
          <details open={way === "three-times"}>
            <summary title={WAY_LABELS[way]}>
              <span class="answer">{answer}</span> <VerdictTag verdict={grade.verdict} />
            </summary>
            <Explanation grade={grade} />
          </details>
        );
      })}
    </article>
  );
}

export function Showcase({ corpus }: { corpus: ProblemSet }): JSX.Element {
  const listings = corpus.list();
  return (
    <Section
      id="verdicts"
      title="Every verdict has a cause"
      lead="Three problems, each answered in the same ways. The open rows are all three times the key’s number. Open any other for the grader’s sentence."
    >
      <div class="showcase">
        {FIXED_PROBLEMS.map((id) => {
          const listing = listings.find((other) => other.id === id);
          if (!listing) throw new Error(`the page shows the problem ${id}, which the corpus lacks`);
          return <Answers corpus={corpus} listing={listing} />;
        })}
      </div>
    </Section>
  );
}
