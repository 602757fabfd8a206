// A copy of this page with a teacher's problems inside.
import { download } from "../shared/browser.ts";

export interface ProblemFile {
  name: string;
  text: string;
  /** The text of the `dimgrade.toml` that was opened with it. */
  settings?: string;
}

const HOLDER = "#own-problems";

// Taken before anything is drawn.
const pristine = document.documentElement.cloneNode(true) as HTMLElement;

/** The file that this page was saved with. */
export function fileInside(): ProblemFile | undefined {
  const json = pristine.querySelector(HOLDER)?.textContent;
  return json ? (JSON.parse(json) as ProblemFile) : undefined;
}

export function savePageWith(file: ProblemFile): void {
  const page = pristine.cloneNode(true) as HTMLElement;
  // No text of theirs can then end its element.
  page.querySelector(HOLDER)?.replaceChildren(JSON.stringify(file).replaceAll("<", "\\u003c"));
  const html = new Blob(["<!doctype html>\n", page.outerHTML], { type: "text/html" });
  download(`${file.name.replace(/\..*/, "")}.html`, html);
}
