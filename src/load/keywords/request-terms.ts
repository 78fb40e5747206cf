import { EVERYDAY_WORDS } from "./everyday-words.js";
import { runsOf, termOf, wordsOf } from "./terms.js";

export interface Term {
  readonly term: number;
  /** One of its forms in the text. */
  readonly word: string;
  readonly count: number;
  /** 1, or less for a word that says little. */
  readonly emphasis: number;
}

const EVERYDAY_EMPHASIS = 0.5;
/** Texts imagined beside the real ones, so that among three no word is common yet. */
export const UNSEEN_TEXTS = 20;

export function rarityOf(holders: number, texts: number): number {
  return Math.log(1 + (texts + UNSEEN_TEXTS - holders + 0.5) / (holders + 0.5));
}

/** A text's terms in order, repeats included. */
export function sequenceOf(text: string): Term[] {
  const byWord = new Map<string, Term>();
  return runsOf(text)
    .flatMap(wordsOf)
    .map((word) => {
      const emphasis = EVERYDAY_WORDS.has(word) ? EVERYDAY_EMPHASIS : 1;
      const term = byWord.get(word) ?? { term: termOf(word), word, count: 1, emphasis };
      byWord.set(word, term);
      return term;
    });
}

/** Each term of a sequence once, with its count. */
export function distinct(sequence: readonly Term[]): Term[] {
  const byTerm = new Map<number, Term>();
  for (const each of sequence) byTerm.set(each.term, { ...each, count: 1 + (byTerm.get(each.term)?.count ?? 0) });
  return [...byTerm.values()];
}

export const termsIn = (text: string): Term[] => distinct(sequenceOf(text));
