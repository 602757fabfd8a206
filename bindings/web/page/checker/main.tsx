// What runs in the browser: it starts the checker on the example.
import { render } from "preact";
import { element, embeddedModule } from "../shared/browser.ts";
import { App, editorOf } from "./app.tsx";
import { EXAMPLE } from "./uploads.ts";

const root = element("checker");
try {
  const module = await embeddedModule();
  const example = await editorOf([EXAMPLE], module);
  root.replaceChildren();
  render(<App example={example} module={module} />, root);
} catch (error) {
  root.replaceChildren();
  render(
    <p class="notice" role="alert">
      The checker needs WebAssembly, and could not start: {String(error)}
    </p>,
    root,
  );
}
