// Runs the checker off the page's thread. Calls are answered in the order in which they come.
import { Checker, initSync } from "#checker";
import { messageOf } from "../shared/errors.ts";
import type { Answer, Call } from "./engine.ts";

let checker: Checker | undefined;

function answer({ method, args }: Call): Answer {
  try {
    checker ??= new Checker();
    return { value: (checker[method] as (...args: unknown[]) => unknown).apply(checker, args) };
  } catch (error) {
    // After a trap or a full stack, the module's memory cannot be trusted.
    const isFatal = !(error instanceof Error) || error.constructor !== Error;
    return { error: messageOf(error), isFatal };
  }
}

addEventListener("message", ({ data }: MessageEvent<ArrayBuffer | Call>) => {
  if ("method" in data) postMessage(answer(data));
  else initSync({ module: data });
});
