// A question, with its LaTeX typeset.
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import temml from "temml";
import { Question } from "../shared/text.tsx";

/** A formula in one of its four kinds of marks. In `$5 and $6` there is none. */
const FORMULA = /(\$\$.+?\$\$|\\\[.+?\\\]|\\\(.+?\\\)|(?<!\\)\$[^\s$](?:[^$]*[^\s$\\])?\$(?!\w))/s;

export function Formula({ written }: { written: string }): JSX.Element {
  const place = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    if (!place.current) return;
    const mark = /^\$[^$]/.test(written) ? 1 : 2;
    try {
      // Temml builds elements, and without `trust` makes no links or pictures.
      const displayMode = /^(\$\$|\\\[)/.test(written);
      temml.render(written.slice(mark, -mark), place.current, { displayMode, throwOnError: true });
    } catch {
      place.current.textContent = written;
    }
  }, [written]);
  return <span ref={place} />;
}

export function Asked({ text }: { text: string }): JSX.Element {
  const pieces = text.split(FORMULA);
  return (
    <>{pieces.map((piece, index) => (index % 2 ? <Formula written={piece} /> : <Question text={piece} />))}</>
  );
}
