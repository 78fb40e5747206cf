import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { EVERYDAY_WORDS, STOP_WORDS } from "./everyday-words.js";
import { POSITION_SHIFT, type Postings, postingsOf } from "./postings.js";
import { isUnspaced, normalized, phraseTermsAt, runsOf, SPACED, UNSPACED, unitsOf } from "./terms.js";
import { wordSegmenter } from "./whole-words.js";

export const phrasesOf = ({ triggers, synonyms }: SkillProfile): string[] => [...triggers, ...synonyms];

/** The triggers and synonyms that stand in a request, by their skill's position. */
export function findTriggers(index: Postings, snapshot: Snapshot, request: string): Map<number, string[]> {
  const units = unitsOf(request);
  const terms = new Set<number>();
  for (let start = 0; start < units.length; start++) for (const term of phraseTermsAt(units, start)) terms.add(term);
  const positions = new Set<number>();
  for (const term of terms) for (const posting of postingsOf(index, term)) positions.add(posting >>> POSITION_SHIFT);

  const text = normalized(request).toLowerCase();
  const found = new Map<number, string[]>();
  for (const position of positions) {
    const matched = phrasesOf(snapshot.at(position)).filter(
      (phrase) =>
        terms.has(phraseTermsAt(unitsOf(phrase), 0).at(-1) ?? 0) && isTelling(phrase) && standsIn(text, phrase),
    );
    if (matched.length > 0) found.set(position, matched);
  }
  return found;
}

/** One everyday word or one character is too little evidence to call for a skill outright. */
function isTelling(phrase: string): boolean {
  const [first = "", ...rest] = runsOf(phrase.toLowerCase());
  if (rest.length > 0 || /[+#]/.test(phrase)) return true;
  return first.length > 1 && !EVERYDAY_WORDS.has(first) && !STOP_WORDS.has(first);
}

const PIECES = new RegExp(`[${SPACED}]+|[${UNSPACED}]|[+#]+`, "g");
const IN_WORD = new RegExp(`[${SPACED}]`);

/** As whole words and in order, whatever spaces or hyphens part them. */
function standsIn(text: string, phrase: string): boolean {
  const pieces = normalized(phrase).toLowerCase().match(PIECES) ?? [];
  const source = pieces.map((piece) =>
    IN_WORD.test(piece) ? `${piece.replace(/(?<=..)s$/, "")}s?` : piece.replaceAll("+", "\\+"),
  );
  const inWord = (piece: string | undefined, place: number): boolean =>
    IN_WORD.test(piece ?? "") && IN_WORD.test(text[place] ?? "");
  for (const { 0: match, index: start } of text.matchAll(
    new RegExp(source.join(String.raw`[\s_./'’&:,-]{0,3}`), "g"),
  )) {
    const end = start + match.length;
    if (!inWord(pieces[0], start - 1) && !inWord(pieces.at(-1), end) && !straddlesWords(text, start, end)) return true;
  }
  return false;
}

/** 建模 is not in 创建模板. Only a pair of characters is likely to fall across two words by chance. */
function straddlesWords(text: string, start: number, end: number): boolean {
  if (end - start !== 2 || ![start - 1, start, end].every((place) => isUnspaced(text[place] ?? ""))) return false;
  const from = Math.max(0, start - 8);
  const words = wordSegmenter().segment(text.slice(from, end + 8));
  const isBoundary = (place: number): boolean => words.containing(place - from)?.index === place - from;
  return !isBoundary(start) && !isBoundary(end);
}
