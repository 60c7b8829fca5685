import type { PackedText } from './catalogue.ts';

/** A range that is shorter than this, in characters, costs more than gzip makes of the text. */
const SHORTEST_RANGE = 48;

/** Writes each text with ranges of the earlier ones. Programs are nearly alike, but too far apart for gzip to see it. */
export function pack(texts: readonly string[]): PackedText[] {
  /** Where each phrase was written out. A phrase ends with a statement, or with an item of JSON. */
  const places = new Map<string, [text: number, start: number][]>();
  return texts.map((text, index) => {
    const pieces: PackedText[number][] = [];
    const phrases = [...text.matchAll(/[^;{}]*[;{}]+|[^;{}]+/g)];
    let done = 0;
    for (const { 0: phrase, index: start } of phrases) {
      if (start + phrase.length <= done) continue;
      let best = [0, 0, 0] as [number, number, number];
      for (const [other, from] of places.get(phrase) ?? []) {
        const first = from + done - start;
        let end = from + phrase.length;
        while (end < texts[other]!.length && texts[other]![end] === text[start + end - from]) end++;
        if (end - first > best[2] - best[1]) best = [other, first, end];
      }
      const literal = best[2] - best[1] < SHORTEST_RANGE ? text.slice(done, start + phrase.length) : undefined;
      if (literal === undefined) pieces.push(best);
      else if (typeof pieces.at(-1) === 'string') pieces.push((pieces.pop() as string) + literal);
      else pieces.push(literal);
      done += literal?.length ?? best[2] - best[1];
    }
    for (const { 0: phrase, index: start } of phrases) {
      if (!places.has(phrase)) places.set(phrase, []);
      places.get(phrase)!.push([index, start]);
    }
    return pieces;
  });
}
