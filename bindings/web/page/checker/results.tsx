// The findings of each file, or its equations that were not checked.
import type { Equation, Finding } from "#checker";
import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Quoting, Sentence, count } from "../shared/text.tsx";
import type { Editor } from "./editor.ts";
import type { Entry, Project } from "./project.ts";

export type Tab = "findings" | "equations";

/** How many items of a file are listed at a time. */
const STEP = 50;

function counted(size: number, noun: string): string {
  return `${count(size)} ${noun}${size === 1 ? "" : "s"}`;
}

/** As the last line of `dimgrade check`. */
function summary({ readable, isBusy }: Project): string {
  const findings = readable.flatMap((entry) => entry.findings ?? []);
  const equations = readable.flatMap((entry) => entry.equations ?? []);
  const done = readable.filter((entry) => entry.equations).length;
  if (isBusy)
    return done < readable.length
      ? `Checking file ${count(done + 1)} of ${count(readable.length)}…`
      : "Checking…";
  const of = (severity: string) =>
    counted(findings.filter((own) => own.severity === severity).length, severity);
  const checked = count(equations.filter((own) => own.checked).length);
  const coverage =
    equations.length > 0
      ? `${checked} of ${counted(equations.length, "equation")} checked`
      : "no equations found";
  const files = counted(readable.filter(({ failure }) => !failure).length, "file");
  return `${of("error")}, ${of("warning")} in ${files}; ${coverage}`;
}

function itemsOf(entry: Entry, tab: Tab): (Finding | Equation)[] {
  return tab === "findings"
    ? (entry.findings ?? [])
    : (entry.equations ?? []).filter(({ checked }) => !checked);
}

function Item({ item, onClick }: { item: Finding | Equation; onClick: () => void }): JSX.Element {
  const isFinding = "code" in item;
  return (
    <li>
      <button
        type="button"
        class="finding"
        data-severity={isFinding ? item.severity : undefined}
        onClick={onClick}
      >
        <span class="where">
          Line {item.line}
          {isFinding && ` · ${item.severity} · ${item.code}`}
        </span>
        {isFinding ? <Sentence text={item.message} /> : <Quoting text={`${item.quoted}: ${item.reason}.`} />}
      </button>
    </li>
  );
}

function FileResults({ editor, entry, tab }: { editor: Editor; entry: Entry; tab: Tab }): JSX.Element {
  const [most, setMost] = useState(STEP);
  const [isOpened, setOpened] = useState<boolean>();
  const items = itemsOf(entry, tab);
  // A book has thousands of equations, so only those of one file start open.
  const isOpen = isOpened ?? (tab === "findings" || entry === editor.shown);
  const toggle = (event: Event) => {
    event.preventDefault();
    setOpened(!isOpen);
  };
  return (
    <details open={isOpen}>
      <summary onClick={toggle}>
        <b>{entry.name}</b> <span class="hint">{count(items.length)}</span>
      </summary>
      <ul>
        {items.slice(0, isOpen ? most : 0).map((item) => (
          <Item
            item={item}
            onClick={() => void editor[tab === "findings" ? "reveal" : "revealEquation"](entry, item)}
          />
        ))}
      </ul>
      {items.length > most && (
        <button type="button" class="quiet" onClick={setMost.bind(null, most + 4 * STEP)}>
          Show more
        </button>
      )}
    </details>
  );
}

interface Props {
  editor: Editor;
  tab: Tab;
  onTab: (tab: Tab) => void;
}

export function Results({ editor, tab, onTab }: Props): JSX.Element {
  const { project } = editor;
  const listed = project.readable.filter((entry) => itemsOf(entry, tab).length > 0);
  const left = project.entries.filter(({ refusal, failure }) => refusal ?? failure);
  const tabs = { findings: "Findings", equations: "Unchecked equations" };
  return (
    <section class="results" aria-label="Results">
      <p class="summary" role="status" aria-busy={project.isBusy}>
        {summary(project)}
      </p>
      <div class="tabs">
        {(["findings", "equations"] as const).map((own) => (
          <button type="button" aria-pressed={own === tab} onClick={onTab.bind(null, own)}>
            {tabs[own]}
          </button>
        ))}
      </div>
      <div class="files" tabIndex={0} role="group" aria-label={tabs[tab]}>
        {tab === "equations" && (
          <p class="key">
            In the text: <span class="checked">checked</span> <span class="unchecked">not checked</span>
          </p>
        )}
        {left.length > 0 && (
          <details class="left-out" open={left.some(({ refusal = "" }) => !/^data|`exclude`/.test(refusal))}>
            <summary>Not checked: {counted(left.length, "file")}</summary>
            <ul>
              {left.map(({ name, refusal, failure = "" }) => (
                <li>
                  <b>{name}</b>: <Quoting text={refusal ?? `the checker broke down on it (${failure})`} />
                </li>
              ))}
            </ul>
          </details>
        )}
        {listed.map((entry) => (
          <FileResults key={tab + entry.name} editor={editor} entry={entry} tab={tab} />
        ))}
        {listed.length === 0 && !project.isBusy && <p class="hint">None.</p>}
      </div>
    </section>
  );
}
