import type { Evidence, Recall } from "./recall.js";

// All in log-odds. The factors in the two functions come from softmax and logistic fits, rounded and adjusted;
// docs/benchmarks/routing.md names the data. The rest state a policy.

export const WEIGHTS = {
  trigger: 3,
  mention: 0.5,
  /** A skill whose trigger or name stands in the request has at least this confidence. */
  calledOdds: 1.5,
  /** It breaks ties, and needs some other evidence beside it to load a skill. */
  stage: 3,
  /** A skill that lacks more evidence than this beside the best is not loaded with it. */
  runnerUpGap: 3,
  /** What a skill needs beyond the usual confidence to load for one part of a request. */
  explicitTaskDoubt: -1,
  possibleTaskDoubt: 0.5,
  /** A sentence on which the best skill has this share of the best keyword score is no further task. */
  coveringShare: 0.25,
  /** Past requests that are no closer than the threshold say nothing. */
  precedent: { threshold: 0.15, slope: 17 },
  mostGain: 24,
  mostLoss: 6,
  /** The share of feedback that also counts towards loading anything at all. */
  gainInConfidence: 0.7,
  lossInConfidence: 0.3,
} as const;

/** The evidence that sets a skill above other candidates. Words count for more where fewer of them could have matched. */
export function relevanceOf(evidence: Evidence, { smallTalk }: Recall): { keywords: number; vector?: number } {
  const { words, head, body, pairs } = evidence.keywords;
  const { similarity, foreign } = evidence;
  if (!smallTalk) return { keywords: (25 * words + 3.5 * head + 10 * pairs) * (1 + 2 * foreign) };
  return {
    keywords: 11 * words + 1.5 * head + 10 * body + 8.5 * pairs,
    vector: 4 * similarity * (1 + 1.25 * foreign),
  };
}

/** The log-odds that the request needs a skill at all, given the best candidate. */
export function confidenceIn(best: Evidence, { candidates, keywords, smallTalk }: Recall): number {
  const { words, head, pairs } = best.keywords;
  // Words that only a body holds are often just the names in its code samples.
  const inHead = head > 0 ? 2 * best.foreign : -1.5;
  if (!smallTalk) return -5.4 + 11.1 * (words + 0.6 * head) + 9.1 * pairs + 1.3 * keywords.known + inHead;
  const [nearest = 0, next = 0] = candidates.map(({ similarity }) => similarity).sort((one, other) => other - one);
  const byMeaning = 5.6 * nearest + Math.min(1, nearest - next) + 0.2 * best.foreign;
  const byWords = 2.7 * (words + head) + 10.5 * pairs;
  // In a large or wide library something is near to any request, so being near has to mean more.
  const byChance = 4.5 * smallTalk.likeness + 3 * Math.max(0, smallTalk.similarity - 0.65);
  return -5.35 + byMeaning + byWords - byChance;
}
