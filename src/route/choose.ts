import type { Ranked } from "./rank.js";

export interface Judged extends Ranked {
  readonly chosen: boolean;
  readonly verdict: string;
}

/** A skill after the first needs this share of the first one's evidence. */
const RUNNER_UP_SHARE = 0.75;

const evidenceOf = ({ channels }: Ranked): number => Object.values(channels).reduce((sum, part) => sum + part, 0);

/** A skill that loads whatever the ranking says. */
export function required(position: number, channel: string, verdict: string): Judged {
  return { position, score: 1, channels: { [channel]: 1 }, matched: () => [], chosen: true, verdict };
}

/** Takes the required skills, and then as few of the ranked ones as the request needs. */
export function choose(
  first: readonly Judged[],
  ranked: readonly Ranked[],
  k: number,
  minConfidence: number,
): Judged[] {
  const best = Math.max(0, ...ranked.slice(0, 1).map(evidenceOf));
  let taken = 0;
  const objectionTo = (candidate: Ranked | Judged): string | undefined => {
    if (taken >= k) return `not chosen: the limit of ${k} is reached`;
    if ("chosen" in candidate) return undefined;
    if (candidate.score < minConfidence) return `not chosen: its confidence is under ${minConfidence}`;
    const farBehind = !candidate.channels.trigger && evidenceOf(candidate) < best * RUNNER_UP_SHARE;
    return farBehind ? "not chosen: a better skill fits the request" : undefined;
  };
  const others = ranked.filter(({ position }) => !first.some((skill) => skill.position === position));
  return [...first, ...others].map((candidate) => {
    const objection = objectionTo(candidate);
    if (objection) return { ...candidate, chosen: false, verdict: objection };
    taken++;
    const verdict = candidate.channels.trigger
      ? "chosen: one of its triggers is in the request"
      : "chosen: it fits the request";
    return { chosen: true, verdict, ...candidate };
  });
}
