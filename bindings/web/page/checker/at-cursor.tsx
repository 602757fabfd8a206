// All that is known and on offer at the cursor. It is the way to hovers and fixes by keyboard and by touch.
import type { Action, Finding, Hover } from "#checker";
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Quoting, Sentence } from "../shared/text.tsx";
import type { Editor } from "./editor.ts";
import { Markdown } from "./markdown.tsx";
import type { Entry } from "./project.ts";

/** How many milliseconds the cursor rests before the checker is asked. */
const PAUSE = 150;

interface Props {
  editor: Editor;
  entry: Entry;
}

interface Known {
  /** The text and the place that it is about. */
  key: string;
  hover?: Hover;
  actions: Action[];
}

function Explained({ editor, entry, finding }: Props & { finding: Finding }): JSX.Element {
  const [page, setPage] = useState("");
  useEffect(() => void editor.project.front.call("explain", finding.code).then(setPage), [finding.code]);
  return (
    <div>
      {finding.related.map(([place, label]) => (
        <button type="button" class="link" onClick={() => void editor.reveal(entry, place)}>
          Line {place.line}: <Quoting text={label} />
        </button>
      ))}
      <details>
        <summary>Explain {finding.code}</summary>
        <Markdown text={page} />
      </details>
    </div>
  );
}

export function AtCursor({ editor, entry }: Props): JSX.Element {
  const { from, to } = editor.selection;
  const key = [entry.name, entry.version, from, to].join();
  const [known, setKnown] = useState<Known>({ key: "", actions: [] });
  const [isWanted, setWanted] = useState(false);
  const panel = useRef<HTMLElement>(null);
  const isFresh = known.key === key;

  useEffect(() => {
    const { front } = editor.project;
    const ask = async () => {
      const asked = [
        front.call("hover", entry.name, from),
        front.call("actions", entry.name, from, to),
      ] as const;
      // The list of findings tells of a file that the checker breaks down on.
      const [hover, actions] = await Promise.all(asked).catch((): [undefined, Action[]] => [undefined, []]);
      setKnown({ key, hover, actions });
    };
    const timer = setTimeout(() => void ask(), PAUSE);
    return () => {
      clearTimeout(timer);
    };
  }, [key]);

  editor.onFixKey = () => {
    setWanted(true);
  };
  useEffect(() => {
    if (!isWanted || !isFresh) return;
    setWanted(false);
    panel.current?.querySelector<HTMLElement>(".actions button")?.focus();
  }, [isWanted, isFresh]);

  const here = entry.isStale.findings
    ? []
    : (entry.findings ?? []).filter((own) => own.from <= to && from <= own.to);
  const { hover, actions } = isFresh ? known : { hover: undefined, actions: [] };
  return (
    <section class="at-cursor" aria-label="At the cursor" aria-busy={!isFresh} tabIndex={0} ref={panel}>
      {here.map(({ severity, message }) => (
        <p class="finding" data-severity={severity}>
          <Sentence text={message} />
        </p>
      ))}
      <div class="actions">
        {actions.map(({ title, changes, obstacle }) =>
          obstacle ? (
            <p class="hint">
              <Sentence text={`${title} is not possible: ${obstacle}`} />
            </p>
          ) : (
            <button type="button" onClick={editor.apply.bind(editor, changes)}>
              <Quoting text={title} />
            </button>
          ),
        )}
      </div>
      {here.map((finding) => (
        <Explained editor={editor} entry={entry} finding={finding} />
      ))}
      {hover && <Markdown text={hover.markdown} />}
      {isFresh && !hover && here.length + actions.length === 0 && (
        <p class="hint">
          Put the cursor on a quantity, a symbol or an equals sign. <kbd>F8</kbd> goes to the next finding,
          and <kbd>Ctrl</kbd>+<kbd>.</kbd> to its fixes.
        </p>
      )}
    </section>
  );
}
