import { isUnspaced, runsOf } from "./keywords/terms.js";

const CHARACTERS_PER_WORD = 1.7;

/** How much of a text, from 0 to 1, is in Chinese or another unspaced script. */
export function unspacedShare(text: string): number {
  let unspaced = 0;
  let spaced = 0;
  for (const run of runsOf(text)) {
    if (isUnspaced(run)) unspaced += run.length / CHARACTERS_PER_WORD;
    else if (run.charAt(0) > "9") spaced++;
  }
  return unspaced && unspaced / (unspaced + spaced);
}
