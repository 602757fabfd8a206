// The HTML around each page, which is rendered once, when it is built.
import type { ComponentChildren, JSX } from "preact";

export interface Assets {
  style: string;
  script: string;
  /** Gzipped, in base64. */
  wasm: string;
  /** The Content-Security-Policy that admits these and nothing else. */
  policy: string;
  /** Those of the fonts and the libraries inside. */
  licences: string;
}

interface Props {
  assets: Assets;
  title: string;
  description: string;
  /** What stands beside the name at the top. */
  beside: ComponentChildren;
  /** The last words of the page. */
  note: string;
  children: ComponentChildren;
}

const ICON =
  "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'><rect width='16' height='16' rx='3' fill='#1d4f91'/>" +
  "<path d='M6 3.5H3.5v9H6m4-9h2.5v9H10' fill='none' stroke='#fff' stroke-width='1.5'/></svg>";

export function Shell({ assets, title, description, beside, note, children }: Props): JSX.Element {
  return (
    <html lang="en">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content={assets.policy} />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <meta name="description" content={description} />
        <title>dimgrade: {title}</title>
        <link rel="icon" href={`data:image/svg+xml,${encodeURIComponent(ICON)}`} />
        <style dangerouslySetInnerHTML={{ __html: assets.style }} />
      </head>
      <body>
        <header class="masthead">
          <p class="wordmark">
            <span>dim</span>grade
          </p>
          {beside}
        </header>
        <main>{children}</main>
        <footer>
          <p>This page is one file. It works from disk and asks the network for nothing. {note}</p>
          <details>
            <summary>Licences of the fonts and the libraries</summary>
            <pre>{assets.licences}</pre>
          </details>
        </footer>
        <script id="module" type="application/gzip" dangerouslySetInnerHTML={{ __html: assets.wasm }} />
        <script type="module" dangerouslySetInnerHTML={{ __html: assets.script }} />
      </body>
    </html>
  );
}
