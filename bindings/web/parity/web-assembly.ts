import { ProblemSet, initSync } from "#grader";
import { readFileSync } from "node:fs";
import { type Grader, settingsWith } from "./grader.ts";

export function builtModule(): Buffer {
  return readFileSync(new URL("../pkg/dimgrade_web_bg.wasm", import.meta.url));
}

/** Also starts the module for every other use of `#grader`. A process can start only one. */
export function webAssembly(module: Uint8Array): Grader {
  initSync({ module: new Uint8Array(module) });
  return {
    name: "the WebAssembly",
    grade(replies, units) {
      const corpus = ProblemSet.corpus(settingsWith(units));
      return replies.map((row) => {
        const own = "answer" in row && ProblemSet.read("own.jsonl", JSON.stringify(row), settingsWith(units));
        return (own || corpus).grade(row.id, row.reply);
      });
    },
  };
}
