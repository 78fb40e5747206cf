import { DAY_MS } from "../../base/time.js";
import { bestOf } from "../best-of.js";
import { POSITION_SHIFT, postingsOf } from "../keywords/postings.js";
import { rarityOf, type Term } from "../keywords/request-terms.js";
import type { Vectors } from "../vectors/vector-index.js";
import type { Point } from "../vectors/vector-space.js";
import type { Experience } from "./experience.js";

/** How a skill has done on requests like this one. */
export interface Precedent {
  /** How near its nearest past requests are: 1 for one that is the same, and a little more for several. */
  readonly closeness: number;
  /** The credit that they earned, from 0 to 1, the nearer and newer counting most. */
  readonly rate: number;
  /** How many such requests that amounts to. */
  readonly count: number;
}

const NEIGHBOURS = 100;
/** Further requests do not make a skill any closer, so being used a lot is no advantage by itself. */
const NEAREST_OF_A_SKILL = 5;
/** Likeness is raised to this power before it is summed: one near request outweighs many distant ones. */
const SHARPNESS = 4;
const WORD_SHARE = 0.4;
/** Requests of one library are this alike without being about the same thing. */
const USUAL_LIKENESS = 0.2;

export function termWeight({ emphasis }: Term, holders: number, notes: number): number {
  return emphasis * rarityOf(holders, notes);
}

/** Precedents by skill key. */
export function similarRequests(
  experience: Experience,
  request: { readonly terms: readonly Term[]; readonly point?: Point; readonly vectors?: Vectors },
  halfLifeDays: number,
): Map<string, Precedent> {
  const bySkill = new Map<string, { kernel: number; weight: number; credit: number }[]>();
  const now = Date.now();
  for (const [note, likeness] of neighbours(experience, request)) {
    const { key } = experience.skills[experience.owners[note]!]!;
    // In whole days, so that the same request gets the same scores from one call to the next.
    const age = Math.max(0, Math.floor((now - experience.times[note]!) / DAY_MS));
    const weight = experience.weights[note]! * 0.5 ** (age / halfLifeDays);
    const near = bySkill.get(key) ?? [];
    bySkill.set(key, near);
    near.push({ kernel: likeness ** SHARPNESS, weight, credit: experience.credits[note]! });
  }
  const sum = (values: number[]): number => values.reduce((total, value) => total + value, 0);
  const precedents = new Map<string, Precedent>();
  for (const [key, near] of bySkill) {
    const masses = near.map(({ kernel, weight }) => kernel * weight);
    const mass = sum(masses);
    if (mass === 0) continue;
    const nearest = masses.toSorted((one, other) => other - one).slice(0, NEAREST_OF_A_SKILL);
    precedents.set(key, {
      closeness: sum(nearest) ** (1 / SHARPNESS),
      rate: sum(near.map(({ credit }, index) => credit * masses[index]!)) / mass,
      count: mass / Math.max(...near.map(({ kernel }) => kernel)),
    });
  }
  return precedents;
}

/** The notes most like the request, each with its likeness from 0 to 1. */
function neighbours(
  experience: Experience,
  { terms, point, vectors }: Parameters<typeof similarRequests>[1],
): [note: number, likeness: number][] {
  const byWords = wordCosines(experience, terms);
  const recalled = bestOf(byWords, NEIGHBOURS);
  const table = vectors?.requests;
  if (!point || !table) return recalled.map((note) => [note, byWords[note]!]);
  const byMeaning = (cosine: number): number =>
    Math.max(0, vectors.space.likeness(cosine) - USUAL_LIKENESS) / (1 - USUAL_LIKENESS);
  return [...new Set([...recalled, ...table.nearest(point, NEIGHBOURS, byMeaning)])].map((note) => {
    // Requests in two languages cannot share words, which is not held against them.
    const wordShare = WORD_SHARE * (1 - Math.abs(point.unspaced - table.unspacedAt(note)));
    return [note, (1 - wordShare) * byMeaning(table.cosine(point.vector, note)) + wordShare * byWords[note]!];
  });
}

function wordCosines(experience: Experience, terms: readonly Term[]): Float32Array {
  const { lengths } = experience;
  const cosines = new Float32Array(lengths.length);
  const found = terms.map((term) => {
    const postings = postingsOf(experience, term.term);
    return { postings, square: termWeight(term, Math.max(1, postings.length), lengths.length) ** 2 };
  });
  const length = Math.sqrt(found.reduce((sum, { square }) => sum + square, 0));
  for (const { postings, square } of found) {
    for (let place = 0; place < postings.length; place++) {
      const note = postings[place]! >>> POSITION_SHIFT;
      cosines[note]! += square / (length * lengths[note]!);
    }
  }
  return cosines;
}
