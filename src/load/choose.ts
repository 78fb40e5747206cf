import type { Ranked } from "./rank.js";
import { WEIGHTS } from "./weights.js";

export interface Contender extends Ranked {
  /** The part of the request that it is the best skill for, where the request holds several tasks. */
  readonly task?: string;
}

export interface Judged extends Ranked {
  readonly chosen: boolean;
  readonly verdict: string;
}

export interface Limits {
  readonly k: number;
  readonly minConfidence: number;
}

/** A skill that loads whatever the ranking says. */
export function required(position: number, channel: string, verdict: string): Judged {
  const channels = { [channel]: 1 };
  return { position, score: 1, gap: 0, channels, isCalled: true, matched: () => [], chosen: true, verdict };
}

export const isRequired = ({ score }: Ranked): boolean => score === 1;

/** Each skill once, as it first stands. */
export function distinctSkills(skills: readonly Judged[]): Judged[] {
  return skills.filter(({ position }, place) => skills.findIndex((skill) => skill.position === position) === place);
}

/** Takes the required skills, and then as few of the ranked ones as the request needs. The chosen come first. */
export function choose(first: readonly Judged[], ranked: readonly Contender[], { k, minConfidence }: Limits): Judged[] {
  const [leader] = ranked;
  const distinctFirst = distinctSkills(first);
  const others = ranked.filter(({ position }) => !first.some((skill) => skill.position === position));
  const isConfident = ({ score }: Ranked): boolean => score >= minConfidence;
  const hasOwnReason = (skill: Contender): boolean =>
    isConfident(skill) && (skill === leader || skill.isCalled || skill.task !== undefined);
  // A close runner-up stands in for a leader that may be the wrong one, so it yields to the skills of other tasks.
  const mayStandIn = first.length === 0 && leader?.gap === 0 && leader.task === undefined && isConfident(leader);
  const isClose = ({ gap }: Ranked): boolean => mayStandIn && gap <= WEIGHTS.runnerUpGap;
  const wanted = [...distinctFirst, ...new Set([...others.filter(hasOwnReason), ...others.filter(isClose)])];
  const taken = new Set(wanted.slice(0, k));

  const judge = (skill: Contender | Judged): Judged => {
    if (taken.has(skill)) return { chosen: true, verdict: reasonFor(skill, leader), ...skill };
    const objection = wanted.includes(skill)
      ? `the limit of ${k} is reached`
      : taken.size > 0
        ? "a better skill fits the request"
        : `its confidence is under ${minConfidence}`;
    return { ...skill, chosen: false, verdict: `not chosen: ${objection}` };
  };
  return [...distinctFirst, ...others].map(judge).sort((one, other) => Number(other.chosen) - Number(one.chosen));
}

function reasonFor(skill: Contender, leader: Contender | undefined): string {
  if (skill.isCalled) return "chosen: its name or one of its triggers is in the request";
  if (skill.task !== undefined) return `chosen: it fits a part of the request, "${skill.task}"`;
  return skill === leader ? "chosen: it fits the request" : "chosen: it fits the request nearly as well as the best";
}
