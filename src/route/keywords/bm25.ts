import { EVERYDAY_WORDS } from "./everyday-words.js";
import type { KeywordIndex } from "./keyword-index.js";
import { BODY_MASK, HEAD_MASK, HEAD_SHIFT, POSITION_SHIFT, postingsOf } from "./postings.js";
import { isUnspaced, runsOf, termOf, wordsOf } from "./terms.js";

// BM25's k1 and b. A word that a skill keeps repeating is its subject, so counts saturate late.
const SATURATION = 5;
const HEAD_LENGTH_SHARE = 0.7;
const BODY_LENGTH_SHARE = 0.9;
const HEAD_WEIGHT = 3;
const EVERYDAY_WEIGHT = 0.5;
/** Skills imagined beside the real ones, so that in a library of three no word is common yet. */
const UNSEEN_SKILLS = 20;

export interface QueryTerm {
  readonly word: string;
  readonly postings: Uint32Array;
  /** The most that it can add to a skill's score. */
  readonly weight: number;
}

export interface KeywordScores {
  /** By position. */
  readonly scores: Float32Array;
  readonly terms: readonly QueryTerm[];
  /** How well a skill fits. It ranks worse than the score, but means much the same in any library and for any request. */
  readonly fitOf: (position: number) => number;
}

/** BM25 over a skill's head and body, each measured against its own usual length. */
export class Bm25 {
  readonly index: KeywordIndex;
  readonly #headWeights: Float32Array;
  readonly #bodyWeights: Float32Array;
  readonly #unspacedSkills: number;

  constructor(index: KeywordIndex) {
    this.index = index;
    this.#headWeights = weightsOf(index.headLengths, HEAD_WEIGHT, HEAD_LENGTH_SHARE);
    this.#bodyWeights = weightsOf(index.bodyLengths, 1, BODY_LENGTH_SHARE);
    this.#unspacedSkills = sumOf(index.unspaced);
  }

  score(request: string): KeywordScores {
    const headWeights = this.#headWeights;
    const bodyWeights = this.#bodyWeights;
    const scores = new Float32Array(headWeights.length);
    const inHeads = new Float32Array(headWeights.length);
    const terms = this.#termsOf(request);
    for (const { postings, weight } of terms) {
      for (let place = 0; place < postings.length; place++) {
        const posting = postings[place]!;
        const position = posting >>> POSITION_SHIFT;
        const inHead = (posting >>> HEAD_SHIFT) & HEAD_MASK;
        const count = inHead * headWeights[position]! + (posting & BODY_MASK) * bodyWeights[position]!;
        scores[position]! += (weight * count) / (count + SATURATION);
        if (inHead > 0) inHeads[position]! += weight;
      }
    }
    const rarest = Math.log(scores.length + UNSEEN_SKILLS);
    const attainable = terms.reduce((sum, { postings, weight }) => sum + (postings.length > 0 ? weight : 0), 0);
    const scale = rarest * (2 + attainable / rarest) ** 0.8;
    // A short skill cannot repeat a word, so its description's holding the word at all counts too.
    return { scores, terms, fitOf: (position) => (scores[position]! + 0.6 * inHeads[position]!) / scale };
  }

  #termsOf(request: string): QueryTerm[] {
    const counts = new Map<string, number>();
    for (const run of runsOf(request)) for (const word of wordsOf(run)) counts.set(word, (counts.get(word) ?? 0) + 1);
    const byTerm = new Map<number, { word: string; count: number }>();
    for (const [word, count] of counts) {
      const term = termOf(word);
      byTerm.set(term, { word, count: count + (byTerm.get(term)?.count ?? 0) });
    }
    return [...byTerm].map(([term, { word, count }]) => {
      const postings = postingsOf(this.index, term);
      // A Chinese word is rare or common among the skills that have any Chinese, however many others there are.
      const skills = (isUnspaced(word) ? this.#unspacedSkills : this.#headWeights.length) + UNSEEN_SKILLS;
      const rarity = Math.log(1 + (skills - postings.length + 0.5) / (postings.length + 0.5));
      return { word, postings, weight: rarity * Math.sqrt(count) * (EVERYDAY_WORDS.has(word) ? EVERYDAY_WEIGHT : 1) };
    });
  }
}

/** The request's words that a skill holds, weightiest first. */
export function wordsMatched({ terms }: KeywordScores, position: number): string[] {
  return terms
    .filter(({ postings }) => postings.some((posting) => posting >>> POSITION_SHIFT === position))
    .sort((one, other) => other.weight - one.weight)
    .map(({ word }) => word);
}

function sumOf(numbers: Uint8Array | Uint32Array): number {
  let sum = 0;
  for (let index = 0; index < numbers.length; index++) sum += numbers[index]!;
  return sum;
}

function weightsOf(lengths: Uint32Array, weight: number, lengthShare: number): Float32Array {
  const usual = sumOf(lengths) / lengths.length || 1;
  const weights = new Float32Array(lengths.length);
  for (let position = 0; position < lengths.length; position++) {
    weights[position] = weight / (1 - lengthShare + (lengthShare * lengths[position]!) / usual);
  }
  return weights;
}
