// Where the quiz's problems come from: the corpus, or a file that the visitor opens.
import { type Listing, ProblemSet, whyNotText } from "#grader";
import { messageOf } from "../shared/errors.ts";
import type { ProblemFile } from "./own-page.ts";

export interface Source {
  /** Unset for the corpus. */
  file?: ProblemFile;
  problems: ProblemSet;
  /** Never empty. */
  listings: [Listing, ...Listing[]];
}

export interface Opened {
  /** Unset if the file has no usable problem. */
  source?: Source;
  faults: string[];
}

const LARGEST_FILE_MB = 20;
const SETTINGS_FILE = "dimgrade.toml";

export function sourceOf(problems: ProblemSet, file?: ProblemFile): Source {
  const [first, ...rest] = problems.list();
  if (!first) throw new Error(problems.faults().join("\n"));
  return { file, problems, listings: [first, ...rest] };
}

/** UTF-8, or the UTF-16 that spreadsheets save. */
function decoded(bytes: Uint8Array): string {
  const mark = bytes.subarray(0, 2).join();
  const encoding = { "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8";
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    throw new Error(whyNotText(bytes));
  }
}

async function textOf(file: File): Promise<string> {
  try {
    if (file.size > LARGEST_FILE_MB * 1e6) throw new Error(`the file is over ${String(LARGEST_FILE_MB)} MB`);
    return decoded(new Uint8Array(await file.arrayBuffer()));
  } catch (cause) {
    throw new Error(`${file.name}: ${messageOf(cause)}`, { cause });
  }
}

export function read(file: ProblemFile): Opened {
  const problems = ProblemSet.read(file.name, file.text, file.settings);
  return { source: problems.size > 0 ? sourceOf(problems, file) : undefined, faults: problems.faults() };
}

/** A file of problems, and perhaps its settings. */
export async function open(files: File[]): Promise<Opened> {
  const settings = files.find(({ name }) => name === SETTINGS_FILE);
  const [file, ...others] = files.filter((one) => one !== settings);
  if (!file || others.length > 0) {
    return { faults: [`Choose one file of problems, and with it its ${SETTINGS_FILE} if it has one.`] };
  }
  try {
    return read({
      name: file.name,
      text: await textOf(file),
      settings: settings && (await textOf(settings)),
    });
  } catch (error) {
    return { faults: [messageOf(error)] };
  }
}
