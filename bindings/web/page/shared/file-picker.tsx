import type { JSX } from "preact";

interface Props {
  label: string;
  class: string;
  /** The endings that are offered, if not all. */
  accept?: string;
  onOpen: (files: File[]) => void;
}

export function FilePicker({ label, class: kind, accept, onOpen }: Props): JSX.Element {
  function take({ currentTarget: input }: { currentTarget: HTMLInputElement }): void {
    const chosen = Array.from(input.files ?? []);
    if (chosen.length > 0) onOpen(chosen);
    // So that the same file, once mended, can be opened again.
    input.value = "";
  }

  return (
    <label class={`button ${kind}`}>
      {label}
      <input class="unseen" type="file" multiple accept={accept} onChange={take} />
    </label>
  );
}
