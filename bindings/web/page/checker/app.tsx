// Takes in files and pasted text, and sees that no edit is lost on the way.
import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { messageOf } from "../shared/errors.ts";
import { FilePicker } from "../shared/file-picker.tsx";
import { Quoting } from "../shared/text.tsx";
import { Desk } from "./desk.tsx";
import { Editor } from "./editor.ts";
import { Project } from "./project.ts";
import { type Upload, typed, uploadsOf } from "./uploads.ts";

/** The example, what is pasted, or files. */
type Origin = "example" | "typed" | "files";

/** On the main file of a book, or else on the first document. */
export async function editorOf(uploads: Upload[], module: ArrayBuffer): Promise<Editor> {
  const editor = new Editor(await Project.open(uploads, module));
  const { readable } = editor.project;
  const main = readable.find(({ name }) => /(^|\/)main\.(tex|typ)$/.test(name));
  const first = main ?? readable.find(({ name }) => !name.endsWith(".toml")) ?? readable[0];
  if (first) await editor.show(first);
  return editor;
}

export function App({ example, module }: { example: Editor; module: ArrayBuffer }): JSX.Element {
  const [{ editor, origin, turn }, setOpen] = useState({
    editor: example,
    origin: "example" as Origin,
    turn: 0,
  });
  const [fault, setFault] = useState("");
  const [isOpening, setOpening] = useState(false);
  const current = useRef(editor);
  current.current = editor;

  function attempt(task: () => Promise<void>): void {
    setFault("");
    task().catch((error: unknown) => {
      setFault(messageOf(error));
    });
  }

  function takeOver(next: Editor, from: Origin): void {
    setOpen((old) => ({ editor: next, origin: from, turn: old.turn + 1 }));
  }

  /** What is open stays until the new files have been read. */
  function open(uploads: () => Promise<Upload[]> | Upload[], from: Origin): void {
    attempt(async () => {
      setOpening(true);
      try {
        const next = await editorOf(await uploads(), module);
        const isWanted =
          !current.current.project.hasUnsavedEdits ||
          confirm("Your edits have not been downloaded or copied. Discard them?");
        if (isWanted) takeOver(next, from);
        else next.project.close();
      } finally {
        setOpening(false);
      }
    });
  }

  function openFiles(files: File[]): void {
    open(() => uploadsOf(files), "files");
  }

  /** The text goes over as an edit, so that it still counts as unsaved. */
  function changeMarkup(ending: string): void {
    attempt(async () => {
      const next = await editorOf([typed(`text.${ending}`, "")], module);
      next.view.dispatch({ changes: { from: 0, insert: current.current.view.state.doc } });
      takeOver(next, origin);
    });
  }

  useEffect(() => {
    const hasFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files");
    const listening = new AbortController();
    // Before the editor sees it, which would insert the file's text.
    const options = { signal: listening.signal, capture: true };
    const allow = (event: DragEvent) => {
      if (hasFiles(event)) event.preventDefault();
    };
    const drop = (event: DragEvent) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      event.stopPropagation();
      openFiles(Array.from(event.dataTransfer?.files ?? []));
    };
    const leave = (event: Event) => {
      if (current.current.project.hasUnsavedEdits) event.preventDefault();
    };
    addEventListener("dragover", allow, options);
    addEventListener("drop", drop, options);
    addEventListener("beforeunload", leave, options);
    return listening.abort.bind(listening);
  }, []);

  return (
    <>
      <div class="openers">
        <FilePicker label="Open files or a zip" class="primary" onOpen={openFiles} />
        <button type="button" onClick={() => open(() => [typed("text.tex", "")], "typed")}>
          Paste text
        </button>
        <p class="hint">
          {isOpening
            ? "Opening…"
            : "Or drop them here. In Overleaf, download the project’s source as a zip. Nothing leaves your browser."}
        </p>
      </div>
      <div role="alert">
        {fault && (
          <p class="notice">
            <Quoting text={fault} />
          </p>
        )}
      </div>
      <Desk
        key={turn}
        editor={editor}
        onMarkup={origin === "files" ? undefined : changeMarkup}
        attempt={attempt}
        takesFocus={origin === "typed"}
      />
    </>
  );
}
