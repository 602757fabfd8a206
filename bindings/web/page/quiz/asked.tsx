// A question or its feedback, typeset in the runs that the grader finds in it.
import { type Listing, type Run, runs } from "#grader";
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import temml from "temml";
import { Question, Raised } from "../shared/text.tsx";

/** Temml builds elements, and without `trust` makes no links or pictures. */
function render(tex: string, place: HTMLElement, displayMode: boolean): boolean {
  try {
    temml.render(tex, place, { displayMode, throwOnError: true });
    return true;
  } catch {
    return false;
  }
}

export function Formula({ tex, isDisplay = false }: { tex: string; isDisplay?: boolean }): JSX.Element {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (place.current && !render(tex, place.current, isDisplay)) place.current.textContent = tex;
  }, [tex, isDisplay]);
  // A keyboard can scroll only what it can reach.
  useLayoutEffect(() => {
    const own = place.current;
    if (own && own.scrollWidth > own.clientWidth + 1) own.tabIndex = 0;
  }, [tex]);
  return <span ref={place} class={isDisplay ? "formula display" : "formula"} />;
}

function Stretch({ run: { set, text } }: { run: Run }): JSX.Element {
  switch (set) {
    case "text":
      return <Question text={text} />;
    case "raised":
      return <Raised text={text} />;
    case "lowered":
      return <sub>{text}</sub>;
    case "unbroken":
      return (
        <span class="unbroken">
          {text.map((run) => (
            <Stretch run={run} />
          ))}
        </span>
      );
    case "command":
      return <code>{text}</code>;
    default:
      return <Formula tex={text} isDisplay={set === "display"} />;
  }
}

export function Asked({ text }: { text: string }): JSX.Element {
  const all = useMemo(() => runs(text), [text]);
  return (
    <>
      {all.map((run) => (
        <Stretch run={run} />
      ))}
    </>
  );
}

/** A warning about the first thing in a problem that cannot be typeset. */
export function untypeset({ id, question = "", feedback = "" }: Listing): string[] {
  const parts = (run: Run): Run[] => (run.set === "unbroken" ? run.text : [run]);
  const unset = ({ set, text }: Run): string[] => {
    const isFormula = set === "inline" || set === "display";
    return set === "command" ||
      (isFormula && !render(text, document.createElement("span"), set === "display"))
      ? [text]
      : [];
  };
  const all = [...runs(question), ...runs(feedback)].flatMap(parts).flatMap(unset);
  return all
    .slice(0, 1)
    .map((latex) => `in \`${id}\`, \`${latex}\` cannot be typeset, and is shown as it is written`);
}
