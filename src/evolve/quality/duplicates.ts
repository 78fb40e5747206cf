import { setImmediate } from "node:timers/promises";
import type { Environment } from "../../base/settings/environment.js";
import type { Settings } from "../../base/settings/settings.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { readBody } from "../../library/read-skill.js";
import { runsOf, termOf, wordsOf } from "../../load/keywords/terms.js";
import { messages } from "./messages.js";

type Limits = Pick<Settings, "duplicateSimilarity">;

export interface Duplicate {
  readonly profile: SkillProfile;
  /** From 0 to 1. */
  readonly similarity: number;
}

const indexes = new WeakMap<Snapshot, SimilarityIndex>();

/**
 * The library's skills that are too like a candidate, or like one of its own skills; the most similar first.
 * The first call on a snapshot reads every skill.
 */
export function findDuplicates(snapshot: Snapshot, skill: SkillText | SkillProfile, limits: Limits): Duplicate[] {
  return indexOf(snapshot)
    .nearest("position" in skill ? skill.position : skill)
    .filter(({ similarity }) => similarity >= limits.duplicateSimilarity)
    .map(({ position, similarity }) => ({ profile: snapshot.at(position), similarity }));
}

/** Does the reading that `findDuplicates` would, a skill at a time, so that a server answers requests meanwhile. */
export async function prepareDuplicates(snapshot: Snapshot, progress: Environment["progress"]): Promise<void> {
  let done = 0;
  for (const _ of building(snapshot)) {
    progress({ activity: messages.comparing(), done: ++done >> 1, total: snapshot.size });
    await setImmediate();
  }
}

function indexOf(snapshot: Snapshot): SimilarityIndex {
  Array.from(building(snapshot));
  return indexes.get(snapshot)!;
}

/** Pauses twice for each skill. */
function* building(snapshot: Snapshot): Generator<void> {
  if (indexes.has(snapshot)) return;
  const index = new SimilarityIndex();
  for (const profile of snapshot.all()) yield index.add({ description: profile.description, body: readBody(profile) });
  while (index.indexNext()) yield;
  indexes.set(snapshot, index);
}

export interface SkillText {
  readonly description: string;
  readonly body: string;
}

/** Terms in ascending order, with weights that have a length of 1. */
interface Vector {
  readonly terms: Int32Array;
  readonly weights: Float32Array;
}

interface SkillVectors {
  readonly description: Vector;
  readonly body: Vector;
}

export interface Neighbour {
  readonly position: number;
  /** From 0 to 1. */
  readonly similarity: number;
}

const BODY_CHARACTERS = 4_000;
/** A body with fewer distinct terms is a stub or a template, and says nothing of what its skill does. */
const MIN_BODY_TERMS = 25;
/** A small library cannot tell rare words from common ones, so it counts as this much larger. */
const UNSEEN_SKILLS = 50;
/** Skills are compared only if they share one of their weightiest terms, and with a bounded number of others. */
const KEY_TERMS = 8;
const MAX_HOLDERS = 200;
const MAX_COMPARED = 20;

/** Finds skills that say the same, by the cosine of their weighted terms. The work grows with the number of skills. */
export class SimilarityIndex {
  private readonly skills: SkillVectors[] = [];
  private readonly frequencies = new Map<number, number>();
  private readonly holders = new Map<number, number[]>();
  private readonly termsByRun = new Map<string, number[]>();
  private indexed = 0;

  /** A skill's position is the number of those added before it. Add them all before asking. */
  add(skill: SkillText): void {
    const vectors = this.count(skill);
    this.skills.push(vectors);
    for (const term of new Set([...vectors.description.terms, ...vectors.body.terms])) {
      this.frequencies.set(term, (this.frequencies.get(term) ?? 0) + 1);
    }
  }

  /** The skills most like the one at a position, or like one that is not in the index; best first. */
  nearest(skill: number | SkillText): Neighbour[] {
    while (this.indexNext());
    const vectors = typeof skill === "number" ? this.skills[skill]! : this.weigh(this.count(skill));
    const shared = new Map<number, number>();
    for (const term of this.keyTerms(vectors, typeof skill === "number" ? 2 : 1)) {
      for (const other of this.holders.get(term) ?? []) shared.set(other, (shared.get(other) ?? 0) + 1);
    }
    return [...shared]
      .filter(([position]) => position !== skill)
      .sort((one, other) => other[1] - one[1])
      .slice(0, MAX_COMPARED)
      .map(([position]) => ({ position, similarity: similarity(vectors, this.skills[position]!) }))
      .sort((one, other) => other.similarity - one.similarity);
  }

  /** Indexes one more skill by its key terms, if any is left, so that a caller can spread the work. `nearest` does the rest. */
  indexNext(): boolean {
    const vectors = this.skills[this.indexed];
    if (!vectors) return false;
    if (this.indexed === 0) this.termsByRun.clear();
    for (const term of this.keyTerms(this.weigh(vectors), 1)) {
      const holders = this.holders.get(term) ?? [];
      if (holders.length < MAX_HOLDERS) holders.push(this.indexed);
      this.holders.set(term, holders);
    }
    this.indexed++;
    return true;
  }

  private count({ description, body }: SkillText): SkillVectors {
    return { description: this.countsIn(description), body: this.countsIn(body.slice(0, BODY_CHARACTERS)) };
  }

  private countsIn(text: string): Vector {
    const counts = new Map<number, number>();
    for (const run of runsOf(text)) {
      let terms = this.termsByRun.get(run);
      if (!terms) {
        terms = wordsOf(run).map(termOf);
        if (this.indexed === 0) this.termsByRun.set(run, terms);
      }
      for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    }
    const terms = Int32Array.from(counts.keys()).sort();
    return { terms, weights: new Float32Array(terms.length).map((_, at) => counts.get(terms[at]!)!) };
  }

  /** Turns counts into weights, in place. */
  private weigh(vectors: SkillVectors): SkillVectors {
    const total = this.skills.length + UNSEEN_SKILLS;
    for (const { terms, weights } of [vectors.description, vectors.body]) {
      let squares = 0;
      for (let at = 0; at < terms.length; at++) {
        // A term counts as held by at least two skills, or unique terms would outweigh those that a pair shares.
        const holders = Math.max(2, this.frequencies.get(terms[at]!) ?? 0);
        weights[at] = (1 + Math.log(weights[at]!)) * Math.log(total / holders);
        squares += weights[at]! ** 2;
      }
      for (let at = 0; at < terms.length; at++) weights[at]! /= Math.sqrt(squares);
    }
    return vectors;
  }

  /** The weightiest terms among those that at least `holders` skills have. */
  private keyTerms({ description, body }: SkillVectors, holders: number): Set<number> {
    const best = ({ terms, weights }: Vector): number[] =>
      [...terms.keys()]
        .filter((at) => (this.frequencies.get(terms[at]!) ?? 0) >= holders)
        .sort((one, other) => weights[other]! - weights[one]!)
        .slice(0, KEY_TERMS)
        .map((at) => terms[at]!);
    return new Set([...best(description), ...best(body)]);
  }
}

/** The mean of how alike the descriptions and the bodies are. */
function similarity(one: SkillVectors, other: SkillVectors): number {
  const described = cosine(one.description, other.description);
  if (Math.min(one.body.terms.length, other.body.terms.length) < MIN_BODY_TERMS) return described;
  const written = cosine(one.body, other.body);
  // Skills made from one template share much of their bodies, and siblings often describe each other, so
  // either part alone must be nearly a copy.
  return Math.max(described ** 2, (described + written) / 2, written ** 4);
}

function cosine(one: Vector, other: Vector): number {
  let sum = 0;
  for (let left = 0, right = 0; left < one.terms.length && right < other.terms.length; ) {
    const order = one.terms[left]! - other.terms[right]!;
    if (order === 0) sum += one.weights[left]! * other.weights[right]!;
    if (order <= 0) left++;
    if (order >= 0) right++;
  }
  return Math.min(1, sum);
}
