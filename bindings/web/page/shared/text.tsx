// Text with light typography. All of it stays text: nothing here parses markup.
import type { JSX } from "preact";

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

/** With thousands separators, whatever the machine's locale. */
export function count(value: number): string {
  return value.toLocaleString("en-US");
}

/** One of the grader's messages, which quote in backticks. */
export function Quoting({ text }: { text: string }): JSX.Element {
  return <>{text.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function Sentence({ text }: { text: string }): JSX.Element {
  return <Quoting text={capitalised(text) + (/[.?!]$/.test(text) ? "" : ".")} />;
}

/** The caret stays in the text, so a copy reads back the same. */
export function Raised({ text }: { text: string }): JSX.Element {
  return (
    <sup>
      <span class="caret">^</span>
      {text}
    </sup>
  );
}

/** Raises the powers in the grader's own spelling of a unit, as in `m^2`. */
export function Typeset({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/\^(-?\d+(?:\.\d+)?)/);
  return <>{pieces.map((piece, index) => (index % 2 ? <Raised text={piece} /> : piece))}</>;
}

/** Typeset, with no line break between a number and the short word after it. */
export function Question({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/((?<!\S)\d[\d.,]{0,15} \S{1,10}(?!\S))/);
  return (
    <>
      {pieces.map((piece, index) => (
        <span class={index % 2 ? "unbroken" : undefined}>
          <Typeset text={piece} />
        </span>
      ))}
    </>
  );
}
