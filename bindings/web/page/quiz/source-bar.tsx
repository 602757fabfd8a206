import type { JSX } from "preact";
import { FilePicker } from "../shared/file-picker.tsx";
import { count } from "../shared/text.tsx";
import { savePageWith } from "./own-page.ts";
import type { Source } from "./source.ts";

interface Props {
  source: Source;
  /** The set that is not showing: the corpus, or the last file that was opened. */
  other: Source | undefined;
  onOpen: (files: File[]) => void;
  onSwitch: (source: Source) => void;
}

const EXAMPLE = `[[problem]]
id = "walk"
question = 'You walk at $v = 2.5$ km/h for two hours. How far do you get?'
answer = "5 km"
working = "2.5 km/h * 2 h"
rel_tol = 0.02
`;

export function SourceBar({ source: { file, listings }, other, onOpen, onSwitch }: Props): JSX.Element {
  return (
    <div class="source-bar">
      {file === undefined ? (
        <p>Have problems of your own, in TOML, JSON or CSV? They stay on this device.</p>
      ) : (
        <p>
          {count(listings.length)} {listings.length === 1 ? "problem" : "problems"} from{" "}
          <code>{file.name}</code>
        </p>
      )}
      {other && (
        <button type="button" class="quiet" onClick={onSwitch.bind(null, other)}>
          Back to {other.file?.name ?? "the built-in problems"}
        </button>
      )}
      {file && (
        <button type="button" class="quiet" onClick={savePageWith.bind(null, file)}>
          Save as a page
        </button>
      )}
      <FilePicker
        label="Open a problem file"
        class="quiet"
        accept=".toml,.jsonl,.ndjson,.json,.csv,.tsv"
        onOpen={onOpen}
      />
      <details class="example">
        <summary>An example, to save as problems.toml</summary>
        <pre>{EXAMPLE}</pre>
      </details>
    </div>
  );
}
