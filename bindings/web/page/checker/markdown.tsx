// The little Markdown that hovers and the pages of the codes use. No HTML in it is ever taken as such.
import type { ComponentChildren, JSX } from "preact";

const FENCE = /^(`{3,})\w*\n([^]*?)\n\1$/m;

function inline(text: string): ComponentChildren {
  const bold = (words: string) =>
    words.split("**").map((piece, index) => (index % 2 ? <b>{piece}</b> : piece));
  return text.split(/`([^`]*)`/).map((piece, index) => (index % 2 ? <code>{piece}</code> : bold(piece)));
}

function block(text: string): JSX.Element {
  if (!text.startsWith("- ")) return <p>{inline(text)}</p>;
  return (
    <ul>
      {text.split("\n").map((item) => (
        <li>{inline(item.slice(2))}</li>
      ))}
    </ul>
  );
}

export function Markdown({ text }: { text: string }): JSX.Element {
  // Each fence gives its backticks and its content.
  const piece = (own: string, index: number) => {
    if (index % 3 === 0) return own.trim().split("\n\n").filter(Boolean).map(block);
    return index % 3 === 2 && <pre>{own}</pre>;
  };
  return <div class="prose">{text.split(FENCE).map(piece)}</div>;
}
