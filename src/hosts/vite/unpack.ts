// The second file of a `?compiled` module calls this in the page.
import type { Contents } from './precompiled.ts';

/** Text, in pieces. A piece may be a range of an earlier text. */
export type PackedText = readonly (string | readonly [text: number, start: number, end: number])[];

/** Adds more texts and script to those of the first file. */
export function unpack({ texts, script }: Contents, packed: readonly PackedText[], more: readonly unknown[]): void {
  for (const pieces of packed)
    texts.push(
      pieces.map((piece) => (typeof piece === 'string' ? piece : texts[piece[0]]!.slice(piece[1], piece[2]))).join(''),
    );
  script.push(...more);
}
