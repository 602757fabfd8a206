// One project: its editor, what is known at the cursor, and its results.
import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useReducer, useRef, useState } from "preact/hooks";
import { AtCursor } from "./at-cursor.tsx";
import type { Editor } from "./editor.ts";
import { FileBar } from "./file-bar.tsx";
import { Results, type Tab } from "./results.tsx";

interface Props {
  editor: Editor;
  onMarkup: ((ending: string) => void) | undefined;
  attempt: (task: () => Promise<void>) => void;
  takesFocus: boolean;
}

export function Desk({ editor, onMarkup, attempt, takesFocus }: Props): JSX.Element {
  const [, redraw] = useReducer((drawn: number) => drawn + 1, 0);
  const [tab, setTab] = useState<Tab>("findings");
  const holder = useRef<HTMLDivElement>(null);
  const { project, shown, view } = editor;

  useLayoutEffect(() => {
    project.onChange = editor.onMove = redraw.bind(null, undefined);
    holder.current?.append(view.dom);
    if (takesFocus) view.focus();
    return () => {
      view.destroy();
      project.close();
    };
  }, []);
  useEffect(() => {
    editor.mark(tab === "equations");
  });

  return (
    <div class="desk">
      <div class="sheet">
        {shown && <FileBar editor={editor} entry={shown} onMarkup={onMarkup} attempt={attempt} />}
        <div class="editor" ref={holder} />
        {shown && <AtCursor editor={editor} entry={shown} />}
      </div>
      <Results editor={editor} tab={tab} onTab={setTab} />
    </div>
  );
}
