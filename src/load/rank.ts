import { sum } from "../base/collections.js";
import type { Message } from "../base/messages/message.js";
import type { Settings } from "../base/settings/settings.js";
import type { SkillRecord } from "./feedback/experience.js";
import { gistShareOf } from "./intent/pasted.js";
import { wholeWords } from "./keywords/whole-words.js";
import { fitted, type Networks } from "./model/fitted.js";
import { FEEDBACK_INPUTS, type Input, inputsOf, RELEVANCE_INPUTS } from "./model/inputs.js";
import { evaluate } from "./model/network.js";
import { sigmoid } from "./model/stages.js";
import type { Evidence, Indexes, Recall } from "./recall.js";
import { grounds } from "./verdicts.js";

export interface Ranked {
  readonly position: number;
  /** From 0 to 1. The best skill's is the chance that any fits; the others' are lower as they are less likely. */
  readonly score: number;
  /** The chance that this very skill is the one to load. */
  readonly chance: number;
  /** A reason to offer it whatever its score. */
  readonly claim?: Message;
  /** Each channel's part of the evidence in log-odds, and the words that matched. */
  readonly explain: () => { channels: Record<string, number>; matched: string[] };
}

/** The log-odds that an author's word adds: a trigger in the request, or the stage that the agent says it is in. */
const DECLARED = 3;
/**
 * Past requests reorder the candidates freely, but raise the chance that any fits only by what they add beyond these
 * log-odds. A loose likeness to a past success thus loads nothing that would not have loaded without it.
 */
const FEEDBACK_DOUBT = 3;
/** Past requests that are this close are as good as the same. */
const SAME_REQUEST = 0.85;
/** No data set has failures, so this is policy: the log-odds lost by each step of closeness to failed requests. */
const SETBACK = { from: 0.5, slope: 5 };
/** No match of words makes routing surer than this, which leaves failures room to move it. */
const MOST_ODDS = 6;
const WORDS_SHOWN = 8;

function logSumExp(odds: readonly number[]): number {
  const most = Math.max(...odds);
  return most + Math.log(sum(odds.map((each) => Math.exp(each - most))));
}

/** The recalled skills, best first. Each has log-odds against loading nothing, and they compete as in a softmax. */
export function rank({ settings, snapshot, experience }: Indexes, recalled: Recall): Ranked[] {
  const { candidates } = recalled;
  if (candidates.length === 0) return [];
  const relevance = scorer(fitted.relevance, RELEVANCE_INPUTS, recalled);
  const feedback = candidates.some(({ precedent }) => precedent) && scorer(fitted.feedback, FEEDBACK_INPUTS, recalled);
  const rules = candidates.map((skill) => ({
    trigger: skill.triggers.length > 0 ? DECLARED : 0,
    declared: skill.isStaged ? DECLARED : 0,
    ...(experience && standingOf(experience.recordOf(snapshot.keys()[skill.position]!), settings)),
  }));
  const learned = candidates.map((skill, place) =>
    feedback ? feedback.partOf("feedback", place) + setbackOf(skill) : 0,
  );
  const own = rules.map(({ trigger, declared }, place) => relevance.odds(place) + trigger + declared);
  const odds = rules.map(({ unproven = 0, settled = 0 }, place) => own[place]! + learned[place]! + unproven + settled);

  const before = logSumExp(own);
  const gain = logSumExp(own.map((each, place) => each + learned[place]!)) - before;
  const anyFits = sigmoid(
    Math.min(MOST_ODDS, Math.min(before, MOST_ODDS) + Math.max(Math.min(0, gain), gain - FEEDBACK_DOUBT)),
  );
  const [best, all] = [Math.max(...odds), logSumExp(odds)];
  return candidates
    .map((skill, place): Ranked => {
      const { declared, ...stated } = rules[place]!;
      return {
        position: skill.position,
        score: anyFits * Math.exp((odds[place]! - best) / 2),
        chance: anyFits * Math.exp(odds[place]! - all),
        claim: claimOf(skill),
        explain: () => ({
          channels: {
            keywords: relevance.partOf("keywords", place),
            ...(recalled.query.point && { vector: relevance.partOf("vector", place) }),
            stage: relevance.partOf("stage", place) + declared,
            ...(skill.stackFit !== 0 && { project: relevance.partOf("project", place) }),
            ...(experience && { feedback: learned[place]! }),
            ...stated,
          },
          // The hook reads only the channels, and this is the slow part.
          get matched() {
            return matchedIn(skill, recalled, snapshot.at(skill.position).name);
          },
        }),
      };
    })
    .sort((one, other) => other.score - one.score || one.position - other.position);
}

interface Scorer {
  odds(place: number): number;
  /** What the odds would be less if the channel had found nothing for the skill. */
  partOf(channel: Input["channel"], place: number): number;
}

/**
 * Only the ends of a long request are embedded, so the longer it is, the more the network without vectors counts.
 * That network alone judges a skill whose vector is still to come.
 */
function scorer({ keywords, vectors }: Networks, inputs: readonly Input[], recalled: Recall): Scorer {
  const gistShare = gistShareOf(recalled.query.words);
  const rows = rowsOf(inputs, recalled);
  const oddsOf = (place: number, row: readonly number[] = rows[place]!): number => {
    const embedded = recalled.candidates[place]!.isEmbedded ? gistShare : 0;
    return (
      (embedded > 0 ? embedded * evaluate(vectors, row) : 0) +
      (embedded < 1 ? (1 - embedded) * evaluate(keywords, row) : 0)
    );
  };
  const without = (channel: Input["channel"], place: number): number[] =>
    rows[place]!.map((value, at) => (inputs[at]!.channel === channel ? 0 : value));
  return { odds: oddsOf, partOf: (channel, place) => oddsOf(place) - oddsOf(place, without(channel, place)) };
}

/** A skill that has no vector gets the inputs that it would have in a library with none. */
function rowsOf(inputs: readonly Input[], recalled: Recall): number[][] {
  const { query, candidates } = recalled;
  const rows = inputsOf(inputs, recalled);
  if (!query.point || candidates.every(({ isEmbedded }) => isEmbedded)) return rows;
  const plain = candidates.map((skill) => ({ ...skill, similarity: 0, distinctness: 0 }));
  const plainRows = inputsOf(inputs, { ...recalled, candidates: plain, smallTalk: undefined });
  return rows.map((row, place) => (candidates[place]!.isEmbedded ? row : plainRows[place]!));
}

function setbackOf({ precedent }: Evidence): number {
  return precedent ? SETBACK.slope * Math.min(0, Math.min(precedent.byWords, precedent.byVector) + SETBACK.from) : 0;
}

/** Failures can take back an author's trigger; a better match of words cannot. */
function claimOf({ triggers, isMentioned, precedent }: Evidence): Message | undefined {
  const { byWords = 0, byVector = 0 } = precedent ?? {};
  if (Math.min(byWords, byVector) < -SAME_REQUEST) return undefined;
  if (triggers.length > 0 || isMentioned) return grounds.triggered();
  return Math.max(byWords, byVector) > SAME_REQUEST ? grounds.served() : undefined;
}

function matchedIn({ position, triggers, isMentioned }: Evidence, { keywords, query }: Recall, name: string): string[] {
  const words = wholeWords(`${query.words}\n${query.pasted}`, keywords.wordsIn(position));
  return [...new Set([...(isMentioned ? [name] : []), ...triggers, ...words.slice(0, WORDS_SHOWN)])];
}

function standingOf(record: SkillRecord | undefined, settings: Settings): { unproven?: number; settled?: number } {
  const { runs = 0, streak = 0 } = record ?? {};
  if (streak >= settings.settledAfter) return { settled: Math.log(Math.max(settings.settledWeight, 1e-6)) };
  return { unproven: settings.unprovenBonus / (1 + (2 * runs) / settings.settledAfter) };
}
