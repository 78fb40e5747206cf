import { fitted } from "../model/fitted.js";
import { featureOfTerm, predict } from "../model/text-model.js";
import type { KeywordIndex } from "./keyword-index.js";
import { BODY_MASK, HEAD_MASK, HEAD_SHIFT, POSITION_SHIFT, postingsOf } from "./postings.js";
import { distinct, rarityOf, sequenceOf, type Term, termsIn, UNSEEN_TEXTS } from "./request-terms.js";
import { isUnspaced, termIn } from "./terms.js";
import { filterAt, holdsPair, pairOf } from "./word-pairs.js";

// BM25's k1 and b. A word that a skill keeps repeating is its subject, so counts saturate late.
const SATURATION = 5;
const BODY_SATURATION = 1.5;
const HEAD_LENGTH_SHARE = 0.7;
const BODY_LENGTH_SHARE = 0.9;
const HEAD_WEIGHT = 3;
/** Pasted words together weigh at most this share of the user's own. */
const PASTED_SHARE = 0.35;
const MOST_PAIRS = 300;
/** A small library cannot tell which words are common, so it is read as if so many published skills stood beside it. */
const PUBLISHED = 100;

interface WeighedTerm extends Term {
  readonly postings: Uint32Array;
  /** The most that it can add to a skill's score. */
  readonly weight: number;
}

/** How a skill's words match a request's, on a scale that is much the same for any library and any request. */
export interface KeywordMatch {
  /** BM25 over all of the skill. */
  readonly words: number;
  /** The words that its frontmatter holds at all: a short skill cannot repeat a word. */
  readonly head: number;
  /** How many they are. One shared word is often chance, however rare it is. */
  readonly headTerms: number;
  /** BM25 over its body alone. */
  readonly body: number;
  /** Words that follow each other in both. */
  readonly pairs: number;
  /** The words that its name holds, and the share of its name that they make up. */
  readonly name: number;
  readonly nameShare: number;
  /** The words that stand only in what its description rules out. */
  readonly excluded: number;
  /** The share of all the request's words, by weight, that its frontmatter holds. */
  readonly coverage: number;
}

export interface KeywordScores {
  /** BM25 by position. */
  readonly scores: Float32Array;
  /** The terms of the user's own words. */
  readonly terms: readonly Term[];
  /** The share of the request's words, by weight, that some skill holds. */
  readonly known: number;
  matches(positions: readonly number[]): KeywordMatch[];
  /** The request's words that a skill holds, weightiest first. */
  wordsIn(position: number): string[];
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
    this.#unspacedSkills = index.unspaced.filter(Boolean).length;
  }

  score(words: string, pasted = ""): KeywordScores {
    const sequence = sequenceOf(words);
    const own = distinct(sequence).map((term) => this.#weigh(term));
    const terms = [...own, ...this.#pastedTerms(pasted, own)];
    const headWeights = this.#headWeights;
    const bodyWeights = this.#bodyWeights;
    const size = headWeights.length;
    const [scores, heads, bodies] = [new Float32Array(size), new Float32Array(size), new Float32Array(size)];
    const [headTerms, held] = [new Float32Array(size), new Int32Array(size)];
    for (const [index, { postings, weight, emphasis }] of terms.entries()) {
      const bit = bitFor(index);
      for (let place = 0; place < postings.length; place++) {
        const posting = postings[place]!;
        const position = posting >>> POSITION_SHIFT;
        const inHead = (posting >>> HEAD_SHIFT) & HEAD_MASK;
        const inBody = (posting & BODY_MASK) * bodyWeights[position]!;
        const count = inHead * headWeights[position]! + inBody;
        scores[position]! += (weight * count) / (count + SATURATION);
        bodies[position]! += (weight * inBody) / (inBody + BODY_SATURATION);
        held[position]! |= bit;
        if (inHead === 0) continue;
        heads[position]! += weight;
        if (index < own.length) headTerms[position]! += emphasis;
      }
    }
    const rarest = Math.log(size + PUBLISHED + UNSEEN_TEXTS);
    const attainable = weightOf(terms.filter(({ postings }) => postings.length > 0));
    const total = weightOf(terms);
    const scale = rarest * (2 + attainable / rarest) ** 0.8;
    return {
      scores,
      terms: own,
      known: attainable && attainable / total,
      matches: (positions) => {
        const [names, exclusions] = [this.#inField("name", own), this.#inField("excluded", own)];
        return this.#pairScores(sequence, own, positions, held).map((pairs, place) => {
          const position = positions[place]!;
          return {
            words: scores[position]! / scale,
            head: heads[position]! / scale,
            headTerms: headTerms[position]!,
            body: bodies[position]! / scale,
            pairs: pairs / scale,
            name: (names.get(position)?.weight ?? 0) / scale,
            nameShare: names.get(position)?.share ?? 0,
            excluded: (exclusions.get(position)?.weight ?? 0) / scale,
            coverage: heads[position]! / (total || 1),
          };
        });
      },
      wordsIn: (position) =>
        terms
          .filter(({ postings }) => postings.some((posting) => posting >>> POSITION_SHIFT === position))
          .sort((one, other) => other.weight - one.weight)
          .map(({ word }) => word),
    };
  }

  #weigh(term: Term): WeighedTerm {
    const postings = postingsOf(this.index, term.term);
    // A Chinese word is rare or common among the skills that have any Chinese, however many others there are.
    const texts = isUnspaced(term.word) ? this.#unspacedSkills : this.#headWeights.length;
    const usualShare = Math.exp(predict(fitted.commonness, [featureOfTerm(term.term)])[0]!);
    const rarity = rarityOf(postings.length + PUBLISHED * usualShare, texts + PUBLISHED);
    return { ...term, postings, weight: rarity * Math.sqrt(term.count) * term.emphasis };
  }

  /** By position: the weight of the terms that a field holds, and the share of the field that they are. */
  #inField(field: "name" | "excluded", terms: readonly WeighedTerm[]): Map<number, { weight: number; share: number }> {
    const found = new Map<number, { weight: number; share: number }>();
    for (const term of terms) {
      for (const posting of postingsOf(this.index, termIn(field, term.term))) {
        const { weight = 0, share = 0 } = found.get(posting >>> POSITION_SHIFT) ?? {};
        const size = (posting >>> HEAD_SHIFT) & HEAD_MASK;
        found.set(posting >>> POSITION_SHIFT, { weight: weight + term.weight, share: share + 1 / size });
      }
    }
    return found;
  }

  #pastedTerms(pasted: string, own: readonly WeighedTerm[]): WeighedTerm[] {
    if (!pasted) return [];
    const said = new Set(own.map(({ term }) => term));
    const terms = termsIn(pasted)
      .filter(({ term }) => !said.has(term))
      .map((term) => this.#weigh({ ...term, count: 1 }))
      .filter(({ postings }) => postings.length > 0);
    const share = PASTED_SHARE * Math.min(1, weightOf(own) / weightOf(terms));
    return terms.map((term) => ({ ...term, weight: term.weight * share }));
  }

  /**
   * A pair counts for less the more of the candidates have it, and the longer the skill that has it. `held` has the
   * bits of each skill's terms: a skill that lacks either word is spared its filter's false alarms.
   */
  #pairScores(
    sequence: readonly Term[],
    terms: readonly Term[],
    positions: readonly number[],
    held: Int32Array,
  ): number[] {
    const bits = new Map(terms.map(({ term }, index) => [term, bitFor(index)]));
    const filters = positions.map((position) => filterAt(this.index, position));
    const scores = positions.map(() => 0);
    const seen = new Set<number>();
    for (let at = 1; at < sequence.length && seen.size < MOST_PAIRS; at++) {
      const [first, second] = [sequence[at - 1]!, sequence[at]!];
      const pair = pairOf(first.term, second.term);
      if (seen.has(pair)) continue;
      seen.add(pair);
      const both = bits.get(first.term)! | bits.get(second.term)!;
      const holders = [...positions.keys()].filter(
        (place) => (held[positions[place]!]! & both) === both && holdsPair(filters[place]!, pair),
      );
      // Chinese terms overlap, so that a word of three characters is a pair already.
      const emphasis = isUnspaced(first.word) ? 0.3 : Math.min(first.emphasis, second.emphasis) ** 0.5;
      for (const place of holders) scores[place]! += emphasis * rarityOf(holders.length, positions.length);
    }
    return scores.map((score, place) => {
      const brevity = Math.min(2, this.#bodyWeights[positions[place]!]!);
      return (score * brevity) / (brevity + 1);
    });
  }
}

const bitFor = (termIndex: number): number => 1 << (termIndex % 32);

const weightOf = (terms: readonly WeighedTerm[]): number => terms.reduce((sum, { weight }) => sum + weight, 0);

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
