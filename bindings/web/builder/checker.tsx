// Writes the page for checking documents.
import { readFileSync } from "node:fs";
import { Document } from "../page/checker/document.tsx";
import { assetsOf, bundled } from "./assets.ts";
import { writePage } from "./write.ts";

const MOST_BYTES = 4_000_000;
const LICENSED = [
  "@fontsource/ibm-plex-sans",
  "preact",
  "@codemirror/view",
  "@codemirror/legacy-modes",
  "@lezer/common",
  "@lezer/highlight",
  "@marijn/find-cluster-break",
  "crelt",
  "style-mod",
  "w3c-keyname",
];

await writePage(async () => {
  const wasm = readFileSync(new URL("../pkg/dimgrade_checker_bg.wasm", import.meta.url));
  const worker = await bundled("page/checker/worker.ts", { format: "iife" });
  const script = await bundled("page/checker/main.tsx", {
    define: { WORKER_SCRIPT: JSON.stringify(worker) },
  });
  const style = await bundled("page/styles/checker-main.css");
  // CodeMirror writes its own style sheet. No style can make a request under this policy.
  const allowed = ["style-src 'unsafe-inline'", "worker-src blob:"];
  return <Document assets={assetsOf({ script, style, wasm, allowed, licensed: LICENSED })} />;
}, MOST_BYTES);
