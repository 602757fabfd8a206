// Which problem is showing, and the score so far.
import type { Listing } from "#grader";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { anchorOf, idIn, linkTo } from "../shared/link.ts";
import { Quoting } from "../shared/text.tsx";
import { untypeset } from "./asked.tsx";
import { Problem } from "./problem.tsx";
import { Score } from "./score.tsx";
import { type Source, open } from "./source.ts";
import { SourceBar } from "./source-bar.tsx";
import { Toolbar } from "./toolbar.tsx";
import { useLinkedId } from "./use-linked-id.ts";

interface Place {
  source: Source;
  listing: Listing;
  /** Unset for every family. */
  family?: string;
  /** Whether the visitor came from the last problem's verdict, and so wants to type on. */
  takesFocus?: boolean;
}

interface Notice {
  headline: string;
  faults: string[];
}

/** Of a larger file, only so many problems are typeset on trial when it is opened. */
const MOST_TYPESET = 2000;
const MOST_WARNINGS = 10;
const OPENING_PROBLEM = "power_budget-121";

function startOf(source: Source): Place {
  return { source, listing: source.listings.find(({ id }) => id === OPENING_PROBLEM) ?? source.listings[0] };
}

function placeOf(id: string | undefined, sources: Source[]): Place | undefined {
  return sources.flatMap((source) =>
    source.listings.filter((listing) => listing.id === id).map((listing) => ({ source, listing })),
  )[0];
}

function anyOf(listings: Listing[]): Listing | undefined {
  return listings[Math.floor(Math.random() * listings.length)];
}

function showQuiz(): void {
  document.getElementById("quiz")?.scrollIntoView();
}

/** `inside` has the problems that the page was saved with. */
export function Quiz({ corpus, inside }: { corpus: Source; inside: Source | undefined }): JSX.Element {
  const [own, setOwn] = useState(inside);
  const [place, setPlace] = useState(() => startOf(inside ?? corpus));
  const [notice, setNotice] = useState<Notice>();
  // A problem whose key was seen before any answer has an entry, but no outcome.
  const [outcomes, setOutcomes] = useState<ReadonlyMap<Listing, number | undefined>>(new Map());
  const { source, listing, family } = place;
  const shown = source.listings.filter((other) => family === undefined || other.family === family);

  function go(next: Place, nextNotice?: Notice): void {
    setPlace(next);
    setNotice(nextNotice);
    history.replaceState(null, "", linkTo(next.listing.id));
  }

  function step(by: number): void {
    go({ source, family, listing: shown.at((shown.indexOf(listing) + by) % shown.length) ?? listing });
  }

  function goToAnother(takesFocus: boolean): void {
    const others = shown.filter((other) => other !== listing);
    const next = anyOf(others.filter((other) => !outcomes.has(other))) ?? anyOf(others) ?? listing;
    go({ source, family, listing: next, takesFocus });
  }

  function filter(next?: string): void {
    const first = source.listings.find((other) => other.family === next) ?? listing;
    go({ source, family: next, listing: next === undefined || next === listing.family ? listing : first });
  }

  async function openFile(files: File[]): Promise<void> {
    const { source: opened, faults } = await open(files);
    // On a phone, the button is a screen below the problem and its faults.
    showQuiz();
    if (!opened) {
      setNotice({ headline: "That file has no problem that can be asked.", faults });
      return;
    }
    setOwn(opened);
    const unset = opened.listings.slice(0, MOST_TYPESET).flatMap(untypeset);
    faults.push(...unset.slice(0, MOST_WARNINGS));
    const start = placeOf(idIn(location.hash), [opened]) ?? startOf(opened);
    go(start, faults.length > 0 ? { headline: "The file opened, with these faults.", faults } : undefined);
  }

  useLinkedId((id) => {
    const linked = placeOf(id, own ? [source, own, corpus] : [corpus]);
    const headline = `No problem here has the id “${id}”. If it is from a file of your own, open that file.`;
    showQuiz();
    if (linked) go(linked);
    else setNotice({ headline, faults: [] });
  });

  return (
    // With this id, a link to the problem that is showing already still scrolls here.
    <div id={anchorOf(listing.id)} class="quiz">
      <div class="quiz-bar">
        <Toolbar
          all={source.listings}
          shown={shown}
          current={listing}
          family={family}
          onFilter={filter}
          onPick={(next) => {
            go({ source, family, listing: next });
          }}
          onStep={step}
          onRandom={() => {
            goToAnother(false);
          }}
        />
        <Score shares={source.listings.flatMap((other) => outcomes.get(other) ?? [])} />
      </div>
      {notice && (
        <div class="notice" role="alert">
          <p>{notice.headline}</p>
          {notice.faults.map((fault) => (
            <p class="fault">
              <Quoting text={fault} />
            </p>
          ))}
        </div>
      )}
      <Problem
        key={listing}
        problems={source.problems}
        listing={listing}
        takesFocus={place.takesFocus ?? false}
        isSpent={outcomes.has(listing)}
        onSpend={(share) => {
          setOutcomes(new Map(outcomes).set(listing, share));
        }}
        onAnother={shown.length > 1 ? goToAnother.bind(null, true) : undefined}
      />
      <SourceBar
        source={source}
        onOpen={(file) => void openFile(file)}
        other={source === corpus ? own : corpus}
        onSwitch={(next) => {
          go(startOf(next));
        }}
      />
    </div>
  );
}
