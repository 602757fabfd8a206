// Writes the quiz, once its WebAssembly is proven to grade as the command line does.
import { ProblemSet } from "#grader";
import { Document } from "../page/document.tsx";
import type { Baseline } from "../page/sections/baselines.tsx";
import { count } from "../page/shared/text.tsx";
import { commandLine, dimgrade } from "../parity/command-line.ts";
import { prove } from "../parity/proof.ts";
import { builtModule, webAssembly } from "../parity/web-assembly.ts";
import { assetsOf, bundled, hashSource } from "./assets.ts";
import { writePage } from "./write.ts";

const MOST_BYTES = 2_000_000;
const LICENSED = ["@fontsource/ibm-plex-sans", "preact", "temml"];

await writePage(async () => {
  const wasm = builtModule();
  const proof = prove(commandLine, webAssembly(wasm));
  console.error(`${count(proof.replies)} replies graded alike by the command line and the WebAssembly`);
  const baselines = dimgrade<Baseline>(["baselines", "--json"]);
  const [script, style] = await Promise.all([bundled("page/main.tsx"), bundled("page/styles/main.css")]);
  const allowed = [`style-src ${hashSource(style)}`];
  const assets = assetsOf({ script, style, wasm, allowed, licensed: LICENSED });
  return <Document assets={assets} corpus={ProblemSet.corpus()} baselines={baselines} proof={proof} />;
}, MOST_BYTES);
