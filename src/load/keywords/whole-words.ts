import { lazy } from "../../base/lazy.js";
import { isUnspaced, normalized, UNSPACED, wordsOf } from "./terms.js";

export const wordSegmenter = lazy(() => new Intl.Segmenter("zh", { granularity: "word" }));

/** A text's unspaced words. The dictionary lacks many, such as 代码, so single characters in a row are tried in pairs. */
function unspacedWordsIn(text: string): string[] {
  return (text.normalize("NFKC").match(new RegExp(`[${UNSPACED}]+`, "g")) ?? []).flatMap((run) => {
    const pieces = [...wordSegmenter().segment(normalized(run))];
    return pieces.map(({ segment, index }, place) => {
      const isPair = segment.length === 1 && pieces[place + 1]?.segment.length === 1;
      return run.slice(index, index + (isPair ? 2 : segment.length));
    });
  });
}

/**
 * The request's own words behind the terms that matched, in the terms' order. Unspaced script is matched by pairs of
 * characters, and a pair that falls across two words, as 析用 does in 分析用户, is no word.
 */
export function wholeWords(request: string, matched: readonly string[]): string[] {
  if (!matched.some(isUnspaced)) return [...matched];
  const words = unspacedWordsIn(request)
    .map((word) => ({ word, terms: wordsOf(normalized(word)) }))
    .filter(({ word, terms }) => word.length > 1 && terms.every((term) => term.length > 1 && matched.includes(term)));
  const behind = (term: string): string[] => words.filter(({ terms }) => terms.includes(term)).map(({ word }) => word);
  return [...new Set(matched.flatMap((term) => (isUnspaced(term) ? behind(term) : term)))];
}
