// The quiz's HTML. This and `sections/` are rendered once, when the page is built.
import type { ProblemSet } from "#grader";
import type { JSX } from "preact";
import type { Proof } from "../parity/proof.ts";
import { type Baseline, Baselines } from "./sections/baselines.tsx";
import { Classes } from "./sections/classes.tsx";
import { Families } from "./sections/families.tsx";
import { Parity } from "./sections/parity.tsx";
import { Showcase } from "./sections/showcase.tsx";
import { Units } from "./sections/units.tsx";
import { type Assets, Shell } from "./shared/shell.tsx";

interface Props {
  assets: Assets;
  corpus: ProblemSet;
  baselines: Baseline[];
  proof: Proof;
}

const CONTENTS = {
  verdicts: "Verdicts",
  units: "Units",
  baselines: "Baselines",
  tolerances: "Tolerances",
  families: "Problems",
  parity: "Parity",
};

export function Document({ assets, corpus, baselines, proof }: Props): JSX.Element {
  const listings = corpus.list();
  return (
    <Shell
      assets={assets}
      title="answers graded as physical quantities"
      description="A quiz that grades answers as physical quantities."
      beside={
        <nav aria-label="Sections">
          {Object.entries(CONTENTS).map(([id, name]) => (
            <a href={`#${id}`}>{name}</a>
          ))}
        </nav>
      }
      note="Every verdict and figure on it comes from the grader."
    >
      <div class="opening">
        <h1>An answer is a number and a unit.</h1>
        <p>dimgrade reads both, converts, and says why it is right or wrong.</p>
      </div>
      <div id="quiz">
        <noscript>
          <p class="notice">The quiz needs JavaScript. The sections below do not.</p>
        </noscript>
      </div>
      <Showcase corpus={corpus} />
      <Units corpus={corpus} />
      <Baselines baselines={baselines} fresh={listings.filter(({ restates }) => !restates).length} />
      <Classes listings={listings} />
      <Families listings={listings} />
      <Parity proof={proof} />
      <script id="own-problems" type="application/json" />
    </Shell>
  );
}
