import type { JSX } from "preact";

/** `shares` has, for each problem answered, how much of it the first answer earned. */
export function Score({ shares }: { shares: number[] }): JSX.Element {
  const total = shares.reduce((sum, share) => sum + share, 0);
  return (
    <p class="score">
      Score <b>{Number(total.toFixed(2))}</b> of <b>{shares.length}</b>
    </p>
  );
}
