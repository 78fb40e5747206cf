import { groupBy, sum } from "../../base/collections.js";
import { DAY_MS } from "../../base/time.js";
import { bestOf } from "../best-of.js";
import { POSITION_SHIFT, postingsOf } from "../keywords/postings.js";
import { rarityOf, type Term } from "../keywords/request-terms.js";
import type { Indexes, Query } from "../recall.js";
import type { Experience } from "./experience.js";

/** How a skill has done on requests like this one. */
export interface Precedent {
  /**
   * How near its nearest past requests are: 1 for one that is the same, and a little more for several. It is negative
   * where they speak against the skill, and 0 where they are even.
   */
  readonly byWords: number;
  readonly byVector: number;
  /** How many past requests it has in all. The more there are, the nearer one comes by chance. */
  readonly notes: number;
}

/** A past request, with its likeness to this one from 0 to 1. */
interface Neighbour {
  readonly note: number;
  readonly byWords: number;
  readonly byVector: number;
}

const NEIGHBOURS = 100;
/** Further requests do not make a skill any closer, so being used a lot is no advantage by itself. */
const NEAREST_OF_A_SKILL = 5;
/** Likeness is raised to this power before it is summed: one near request outweighs many distant ones. */
const SHARPNESS = 4;

export function termWeight({ emphasis }: Term, holders: number, notes: number): number {
  return emphasis * rarityOf(holders, notes);
}

/** By position, for every skill that has a past request near this one. */
export function precedentsOf(indexes: Indexes, query: Query, terms: readonly Term[]): Map<number, Precedent> {
  const { experience, snapshot, settings } = indexes;
  const precedents = new Map<number, Precedent>();
  if (!experience) return precedents;
  const now = Date.now();
  const weightOf = (note: number): number => {
    // In whole days, so that the same request gets the same scores from one call to the next.
    const age = Math.max(0, Math.floor((now - (experience.times[note] || now)) / DAY_MS));
    return experience.weights[note]! * 0.5 ** (age / settings.feedbackHalfLifeDays);
  };
  const closeness = (near: readonly Neighbour[], channel: "byWords" | "byVector"): number => {
    const masses = near.map((each) => each[channel] ** SHARPNESS * weightOf(each.note));
    const balance = sum(near.map(({ note }, at) => (2 * experience.credits[note]! - 1) * masses[at]!)) / sum(masses);
    const nearest = masses.sort((one, other) => other - one).slice(0, NEAREST_OF_A_SKILL);
    return sum(nearest) ** (1 / SHARPNESS) * balance || 0;
  };
  const found = neighbours(indexes, query, terms).filter(
    ({ note }) => !query.heldOut || experience.texts()[note] !== query.heldOut,
  );
  for (const [owner, near] of groupBy(found, ({ note }) => experience.owners[note]!)) {
    const { key, notes } = experience.skills[owner]!;
    const position = snapshot.withKey(key)?.position;
    if (position === undefined) continue;
    precedents.set(position, { byWords: closeness(near, "byWords"), byVector: closeness(near, "byVector"), notes });
  }
  return precedents;
}

/** The past requests that are most like this one, in words or in meaning. */
function neighbours(
  { experience, vectors }: Indexes,
  { point }: Pick<Query, "point">,
  terms: readonly Term[],
): Neighbour[] {
  const byWords = wordCosines(experience!, terms);
  const recalled = bestOf(byWords, NEIGHBOURS);
  const table = vectors?.requests;
  if (!point || !table) return recalled.map((note) => ({ note, byWords: byWords[note]!, byVector: 0 }));
  const likeness = (cosine: number): number => Math.max(0, vectors.space.likeness(cosine));
  return [...new Set([...recalled, ...table.nearest(point, NEIGHBOURS, likeness)])].map((note) => ({
    note,
    byWords: byWords[note]!,
    byVector: likeness(table.cosine(point.vector, note)),
  }));
}

export function wordCosines(experience: Experience, terms: readonly Term[]): Float32Array {
  const { lengths } = experience;
  const cosines = new Float32Array(lengths.length);
  const found = terms.map((term) => {
    const postings = postingsOf(experience, term.term);
    return { postings, square: termWeight(term, Math.max(1, postings.length), lengths.length) ** 2 };
  });
  const length = Math.sqrt(found.reduce((total, { square }) => total + square, 0));
  for (const { postings, square } of found) {
    for (let place = 0; place < postings.length; place++) {
      const note = postings[place]! >>> POSITION_SHIFT;
      cosines[note]! += square / (length * lengths[note]!);
    }
  }
  return cosines;
}
