// The choice of a file, its safe fixes, and the ways to take the text back.
import type { JSX } from "preact";
import { download } from "../shared/browser.ts";
import { count } from "../shared/text.tsx";
import type { Editor } from "./editor.ts";
import type { Entry } from "./project.ts";
import { MARKUPS } from "./uploads.ts";

interface Props {
  editor: Editor;
  entry: Entry;
  /** Set where the text was typed or pasted, so that no name tells its markup. */
  onMarkup: ((ending: string) => void) | undefined;
  /** Runs a task, and shows its error if it has one. */
  attempt: (task: () => Promise<void>) => void;
}

export function FileBar({ editor, entry, onMarkup, attempt }: Props): JSX.Element {
  const { project } = editor;
  const safe = entry.isStale.findings ? [] : (entry.findings ?? []).filter((finding) => finding.safe);

  /** The `entries` count as saved once `give` has handed them over. */
  const saving = (entries: Entry[], give: () => Promise<void>) => () => {
    const versions = entries.map((own) => [own, own.version] as const);
    attempt(async () => {
      await give();
      for (const [own, version] of versions) own.saved = version;
      project.onChange();
    });
  };
  const save = (name: string, bytes: Uint8Array) => {
    download(name, new Blob([bytes as Uint8Array<ArrayBuffer>], { type: "application/octet-stream" }));
  };
  const copy = saving([entry], () => navigator.clipboard.writeText(editor.view.state.doc.toString()));
  const saveFile = saving([entry], async () => {
    save(entry.name.replace(/.*[/\\]/, ""), await project.front.call("saved", entry.name));
  });
  const saveZip = saving(project.entries, async () => {
    save(project.zip ?? "checked.zip", await project.front.call("zipped"));
  });
  const fix = () => {
    editor.apply(safe.map(({ from, to, fixes }) => ({ from, to, insert: fixes[0] ?? "" })));
  };
  const choose = (name: string) => {
    const chosen = project.entries.find((own) => own.name === name);
    if (chosen) attempt(() => editor.show(chosen));
  };

  return (
    <div class="file-bar">
      {onMarkup ? (
        <select
          aria-label="Markup"
          value={entry.name.split(".").pop()}
          onChange={({ currentTarget }) => onMarkup(currentTarget.value)}
        >
          {Object.entries(MARKUPS).map(([ending, name]) => (
            <option value={ending}>{name}</option>
          ))}
        </select>
      ) : (
        <select
          aria-label="File"
          value={entry.name}
          onChange={({ currentTarget }) => choose(currentTarget.value)}
        >
          {project.readable.map(({ name, version, saved }) => (
            <option value={name}>{version === saved ? name : `${name} (edited)`}</option>
          ))}
        </select>
      )}
      {safe.length > 0 && (
        <button type="button" class="quiet" onClick={fix}>
          Make {count(safe.length)} safe {safe.length === 1 ? "fix" : "fixes"}
        </button>
      )}
      <button type="button" class="quiet" onClick={copy}>
        Copy
      </button>
      <button type="button" class="quiet" onClick={saveFile}>
        Download
      </button>
      {(project.zip !== undefined || project.entries.length > 1) && (
        <button type="button" class="quiet" onClick={saveZip}>
          Download zip
        </button>
      )}
    </div>
  );
}
