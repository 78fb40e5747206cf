import type { Message } from "../base/messages/message.js";
import type { Ranked } from "./rank.js";
import { grounds, verdicts } from "./verdicts.js";

export interface Contender extends Ranked {
  /** The part of the request that it is the best skill for, where the request holds several tasks. */
  readonly task?: string;
}

export interface Judged extends Ranked {
  readonly chosen: boolean;
  /** Its text may go to the model whole. A chosen skill that is not sure is only offered. */
  readonly sure: boolean;
  readonly verdict: Message;
}

export interface Limits {
  readonly k: number;
  readonly minConfidence: number;
  readonly isSure: (skill: Ranked) => boolean;
}

/** A runner-up is offered beside the best if it has this share of its score. */
const RUNNER_UP_SHARE = 0.25;

/** A skill that loads whatever the ranking says. */
export function required(position: number, channel: string, ground: Message): Judged {
  const explain: Ranked["explain"] = () => ({ channels: { [channel]: 1 }, matched: [] });
  return { position, score: 1, chance: 1, explain, chosen: true, sure: true, verdict: verdicts.chosen({ ground }) };
}

export const isRequired = ({ chance }: Ranked): boolean => chance === 1;

/** Each skill once, as it first stands. */
export function distinctSkills(skills: readonly Judged[]): Judged[] {
  return skills.filter(({ position }, place) => skills.findIndex((skill) => skill.position === position) === place);
}

/** Takes the required skills, and then as few of the ranked ones as the request needs. The chosen come first. */
export function choose(first: readonly Judged[], ranked: readonly Contender[], limits: Limits): Judged[] {
  const { k, minConfidence, isSure } = limits;
  const [leader] = ranked;
  const distinctFirst = distinctSkills(first);
  const others = ranked.filter(({ position }) => !first.some((skill) => skill.position === position));
  const leads = leader !== undefined && leader.score >= minConfidence && (first.length === 0 || isSure(leader));
  const hasOwnReason = (skill: Contender): boolean =>
    skill.claim !== undefined || skill.task !== undefined || (leads && skill === leader);
  // A close runner-up stands in for a leader that may be the wrong one, so it yields to the skills of other tasks.
  const isClose = ({ score }: Ranked): boolean => leads && !isSure(leader) && score >= RUNNER_UP_SHARE * leader.score;
  const wanted = [...distinctFirst, ...new Set([...others.filter(hasOwnReason), ...others.filter(isClose)])];
  const taken = new Set(wanted.slice(0, k));

  const judge = (skill: Contender | Judged): Judged => {
    if (taken.has(skill)) return { chosen: true, sure: isSure(skill), verdict: reasonFor(skill, leader), ...skill };
    const verdict = wanted.includes(skill)
      ? verdicts.overLimit({ k })
      : taken.size > 0
        ? verdicts.outdone()
        : verdicts.doubtful({ least: minConfidence });
    return { ...skill, chosen: false, sure: false, verdict };
  };
  return [...distinctFirst, ...others].map(judge).sort((one, other) => Number(other.chosen) - Number(one.chosen));
}

function reasonFor(skill: Contender, leader: Contender | undefined): Message {
  if (skill.claim) return verdicts.chosen({ ground: skill.claim });
  if (skill.task !== undefined) return verdicts.chosenForTask({ ground: grounds.fitsPart(), task: skill.task });
  return verdicts.chosen({ ground: skill === leader ? grounds.fits() : grounds.close() });
}
