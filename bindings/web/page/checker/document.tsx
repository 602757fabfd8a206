// The HTML of the page for checking, which is rendered once, when it is built.
import type { JSX } from "preact";
import { type Assets, Shell } from "../shared/shell.tsx";

export function Document({ assets }: { assets: Assets }): JSX.Element {
  return (
    <Shell
      assets={assets}
      title="check the physics in your notes"
      description="Checks the units, formulas and working in LaTeX, Markdown and Typst."
      beside={<h1>Check the units, formulas and working in your notes.</h1>}
      note="Your text never leaves this browser, and is not kept once you close the page."
    >
      <div id="checker">
        <noscript>
          <p class="notice">The checker needs JavaScript.</p>
        </noscript>
      </div>
    </Shell>
  );
}
