// The open files, and what is known of them. One worker answers the editor, and another checks all the rest.
import type { Change, Equation, Finding, Listed } from "#checker";
import { messageOf } from "../shared/errors.ts";
import { Engine } from "./engine.ts";
import { type Upload, isZip } from "./uploads.ts";

/** How many milliseconds after an edit its file is checked, and then all the others. */
const PAUSES = { file: 250, project: 1000 };

export interface Entry extends Listed {
  /** How often it has been edited. */
  version: number;
  /** The version that was last copied or downloaded. */
  saved: number;
  /** Both are unset until they are known. */
  findings?: Finding[];
  equations?: Equation[];
  /** Whether each is still to be worked out for the text as it is now. */
  isStale: { findings: boolean; equations: boolean };
  /** Why the checker broke down on it. */
  failure?: string;
}

export class Project {
  /** For the file that is shown. */
  readonly front: Engine;
  readonly #back: Engine;
  /** The name of the zip that they came in. */
  readonly zip: string | undefined;
  entries: Entry[] = [];
  onChange: () => void = () => undefined;
  #queue: Entry[] = [];
  #isWorking = false;
  #timers: ReturnType<typeof setTimeout>[] = [];

  private constructor(uploads: Upload[], module: ArrayBuffer) {
    [this.front, this.#back] = [new Engine(module), new Engine(module)];
    this.zip = uploads.find(isZip)?.name;
  }

  /** Throws with the reason if there is nothing in them to check. */
  static async open(uploads: Upload[], module: ArrayBuffer): Promise<Project> {
    const project = new Project(uploads, module);
    try {
      const engines = [project.front, project.#back];
      await Promise.all(
        uploads.flatMap(({ name, bytes }) => engines.map((own) => own.call("add", name, bytes))),
      );
      const listed = await project.front.call("files");
      if (listed.every(({ refusal }) => refusal)) throw new Error(nothingToCheck(listed));
      const isStale = () => ({ findings: true, equations: true });
      project.entries = listed.map((file) => ({ ...file, version: 0, saved: 0, isStale: isStale() }));
    } catch (error) {
      project.close();
      throw error;
    }
    project.#checkAll();
    return project;
  }

  close(): void {
    this.#timers.forEach(clearTimeout);
    this.front.stop();
    this.#back.stop();
  }

  get readable(): Entry[] {
    return this.entries.filter(({ refusal }) => !refusal);
  }

  get isBusy(): boolean {
    return this.#isWorking || this.readable.some(({ isStale }) => isStale.findings || isStale.equations);
  }

  get hasUnsavedEdits(): boolean {
    return this.entries.some(({ version, saved }) => version !== saved);
  }

  edit(entry: Entry, changes: Change[]): void {
    for (const engine of [this.front, this.#back]) void engine.call("edit", entry.name, changes);
    entry.version++;
    entry.isStale = { findings: true, equations: true };
    this.#timers.forEach(clearTimeout);
    this.#timers = [
      setTimeout(() => void this.renew(entry, "findings", this.front), PAUSES.file),
      setTimeout(() => {
        this.#checkAll(entry);
      }, PAUSES.project),
    ];
    this.onChange();
  }

  /** An answer for a text that has since changed is dropped. */
  async renew(entry: Entry, part: "findings" | "equations", engine: Engine): Promise<void> {
    const { version } = entry;
    const found = await engine.call(part, entry.name).then(
      (all) => ({ [part]: all, ...(part === "findings" && { failure: undefined }) }),
      (error: unknown) => ({ [part]: [], failure: messageOf(error) }),
    );
    if (entry.version !== version) return;
    Object.assign(entry, found);
    entry.isStale[part] = false;
    this.onChange();
  }

  /** An edit may change what the other files mean, and which of them are excluded. */
  #checkAll(first?: Entry): void {
    this.#queue = [...new Set([...(first ? [first] : []), ...this.entries])];
    if (!this.#isWorking) void this.#work();
  }

  async #work(): Promise<void> {
    this.#isWorking = true;
    for (let entry = this.#queue.shift(); entry; entry = this.#queue.shift()) {
      if (entry.version > 0 && entry.name.endsWith(".toml")) await this.#relist();
      if (entry.refusal) continue;
      await this.renew(entry, "findings", this.#back);
      await this.renew(entry, "equations", this.#back);
    }
    this.#isWorking = false;
    this.onChange();
  }

  async #relist(): Promise<void> {
    const refusals = new Map((await this.#back.call("files")).map(({ name, refusal }) => [name, refusal]));
    for (const entry of this.entries) entry.refusal = refusals.get(entry.name);
  }
}

function nothingToCheck([first]: Listed[]): string {
  return first
    ? `${first.name} is not checked: ${first.refusal ?? ""}`
    : "There is no document here. The page reads LaTeX, Markdown, Typst, reStructuredText, notebooks and plain text.";
}
