// What the editor does with one file: its keys, its colours, its hovers and its marks.
import type { Change, Equation, Finding } from "#checker";
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { stex } from "@codemirror/legacy-modes/mode/stex";
import type { Diagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  highlightSpecialChars,
  hoverTooltip,
  keymap,
  lineNumbers,
  placeholder,
} from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { type VNode, h, render } from "preact";
import { Sentence } from "../shared/text.tsx";
import { Markdown } from "./markdown.tsx";
import type { Entry, Project } from "./project.ts";

const COLOURS = HighlightStyle.define([
  { tag: [tags.tagName, tags.keyword], color: "var(--accent)" },
  { tag: [tags.comment, tags.bracket], color: "var(--faint)" },
]);

function drawn<Props>(content: VNode<Props>): HTMLElement {
  const holder = document.createElement("div");
  render(content, holder);
  return holder;
}

export function diagnosticOf({ from, to, severity, message, code, fixes }: Finding): Diagnostic {
  const action = (insert: string) => ({
    name: insert ? `Write ${insert}` : "Remove it",
    apply(view: EditorView, start: number, end: number) {
      view.dispatch({ changes: { from: start, to: end, insert } });
    },
  });
  const renderMessage = () => drawn(h(Sentence, { text: message }));
  return { from, to, severity, message, source: code, renderMessage, actions: fixes.map(action) };
}

export const markEquations = StateEffect.define<Equation[]>();

const equationMarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(marks, { effects, changes }) {
    const given = effects.findLast((effect) => effect.is(markEquations));
    if (!given) return marks.map(changes);
    const mark = ({ from, to, checked }: Equation) =>
      from < to ? [Decoration.mark({ class: checked ? "checked" : "unchecked" }).range(from, to)] : [];
    return Decoration.set(given.value.flatMap(mark), true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function hovers(project: Project, entry: Entry): Extension {
  return hoverTooltip(async (_, position, side) => {
    const found = await project.front.call(
      "hover",
      entry.name,
      Math.max(0, side < 0 ? position - 1 : position),
    );
    if (!found) return null;
    return {
      pos: found.from,
      end: found.to,
      create: () => ({ dom: drawn(h(Markdown, { text: found.markdown })) }),
    };
  });
}

function edits(project: Project, entry: Entry): Extension {
  return EditorView.updateListener.of((update) => {
    if (!update.docChanged) return;
    const changes: Change[] = [];
    update.changes.iterChanges((from, to, _start, _end, inserted) => {
      changes.push({ from, to, insert: inserted.toString() });
    });
    project.edit(entry, changes);
  });
}

export function stateOf(text: string, project: Project, entry: Entry, more: Extension): EditorState {
  return EditorState.create({
    doc: text,
    extensions: [
      lineNumbers(),
      history(),
      highlightSpecialChars(),
      EditorView.lineWrapping,
      placeholder("Paste or type your text here."),
      // A browser's own spelling check may send the text to its maker.
      EditorView.contentAttributes.of({
        "aria-label": `The text of ${entry.name}`,
        spellcheck: "false",
        tabindex: "0",
      }),
      // Tab is left alone, so that it leads out of the editor.
      keymap.of([...defaultKeymap, ...historyKeymap, ...searchKeymap]),
      /\.(tex|ltx|latex)$/i.test(entry.name)
        ? [StreamLanguage.define(stex), syntaxHighlighting(COLOURS)]
        : [],
      equationMarks,
      hovers(project, entry),
      edits(project, entry),
      more,
    ],
  });
}
