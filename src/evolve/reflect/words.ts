import { runsOf, termOf, wordsOf } from "../../route/keywords/terms.js";

export type Terms = ReadonlySet<number>;

/** A text's words, as routing knows them. */
export function termsIn(text: string): Terms {
  return new Set(runsOf(text).flatMap(wordsOf).map(termOf));
}

/** The share of `wanted` that `found` has, from 0 to 1. */
export function coverage(wanted: Terms, found: Terms): number {
  let shared = 0;
  for (const term of wanted) if (found.has(term)) shared++;
  return shared / Math.max(1, wanted.size);
}
