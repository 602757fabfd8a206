// One CodeMirror view, which shows each file in turn and keeps its undo history.
import type { Change, Equation, Finding, Range } from "#checker";
import { setDiagnostics } from "@codemirror/lint";
import type { EditorState } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { diagnosticOf, markEquations, stateOf } from "./editor-state.ts";
import type { Entry, Project } from "./project.ts";

const NO_EQUATIONS: Equation[] = [];

export class Editor {
  readonly view = new EditorView();
  readonly project: Project;
  /** Unset until the first text has come. */
  shown: Entry | undefined;
  /** Called when the file that is shown or the selection changes. */
  onMove: () => void = () => undefined;
  onFixKey: () => void = () => undefined;
  readonly #states = new Map<Entry, EditorState>();
  #marked: { findings?: Finding[]; equations?: Equation[] } = {};

  constructor(project: Project) {
    this.project = project;
  }

  get selection(): Range {
    const { from, to } = this.view.state.selection.main;
    return { from, to };
  }

  async show(entry: Entry): Promise<void> {
    const text = this.#states.has(entry) ? "" : await this.project.front.call("text", entry.name);
    if (entry === this.shown) return;
    if (this.shown) this.#states.set(this.shown, this.view.state);
    const run = () => {
      this.onFixKey();
      return true;
    };
    const listeners = [
      keymap.of([
        { key: "Mod-.", run },
        { key: "F8", run: () => this.#step(1), shift: () => this.#step(-1) },
      ]),
      EditorView.updateListener.of(({ selectionSet }) => {
        if (selectionSet) this.onMove();
      }),
    ];
    this.view.setState(this.#states.get(entry) ?? stateOf(text, this.project, entry, listeners));
    [this.shown, this.#marked] = [entry, {}];
    if (entry.isStale.findings) void this.project.renew(entry, "findings", this.project.front);
    this.onMove();
  }

  async reveal(entry: Entry, { from }: Range): Promise<void> {
    await this.show(entry);
    const anchor = Math.min(from, this.view.state.doc.length);
    this.view.dispatch({
      selection: { anchor },
      effects: EditorView.scrollIntoView(anchor, { y: "center" }),
    });
    this.view.focus();
  }

  /** To the next finding in any file, or to the one before. */
  #step(direction: 1 | -1): boolean {
    const [{ entries, readable }, { from }] = [this.project, this.selection];
    const here = this.shown ? entries.indexOf(this.shown) : 0;
    const all = readable.flatMap((entry) => (entry.findings ?? []).map((finding) => ({ entry, finding })));
    if (direction < 0) all.reverse();
    const ahead = all.find(
      ({ entry, finding }) => direction * (entries.indexOf(entry) - here || finding.from - from) > 0,
    );
    const next = ahead ?? all[0];
    if (next) void this.reveal(next.entry, next.finding);
    return true;
  }

  /** At its first sign, where the hover says why it was not checked. */
  async revealEquation(entry: Entry, { from, to }: Range): Promise<void> {
    await this.show(entry);
    const sign = from + Math.max(0, this.view.state.sliceDoc(from, to).search(/=|≈|\\approx/));
    await this.reveal(entry, { from: sign, to: sign });
  }

  apply(changes: Change[]): void {
    this.view.dispatch({ changes, userEvent: "fix", scrollIntoView: true });
    this.view.focus();
  }

  /** Draws what is newly known. Until then the old marks move with the text. */
  mark(withEquations: boolean): void {
    const { findings, equations: all, isStale } = this.shown ?? {};
    if (findings && findings !== this.#marked.findings && !isStale?.findings) {
      this.#marked.findings = findings;
      this.view.dispatch(setDiagnostics(this.view.state, findings.map(diagnosticOf)));
    }
    const equations = withEquations ? all : NO_EQUATIONS;
    if (equations && equations !== this.#marked.equations && !(withEquations && isStale?.equations)) {
      this.#marked.equations = equations;
      this.view.dispatch({ effects: markEquations.of(equations) });
    }
  }
}
