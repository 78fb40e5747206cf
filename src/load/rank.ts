import type { Settings } from "../base/settings/settings.js";
import type { SkillRecord } from "./feedback/experience.js";
import type { Precedent } from "./feedback/similar-requests.js";
import { type Evidence, type Indexes, type Query, recall } from "./recall.js";
import { confidenceIn, relevanceOf, WEIGHTS } from "./weights.js";

export interface Ranked {
  readonly position: number;
  /** From 0 to 1. The best skill's is the confidence that it fits; the others' are lower by the evidence that they lack. */
  readonly score: number;
  /** The evidence that it lacks beside the best, in log-odds. */
  readonly gap: number;
  /** Each channel's part of the evidence, in log-odds against the other candidates. */
  readonly channels: Readonly<Record<string, number>>;
  /** Its trigger or its name stands in the request. */
  readonly isCalled: boolean;
  readonly matched: () => string[];
}

const WORDS_SHOWN = 8;

/** No evidence makes routing surer than these log-odds, which also leaves scores room to move. */
const MOST_ODDS = 7;

export const probabilityOf = (odds: number): number => 1 / (1 + Math.exp(-MOST_ODDS * Math.tanh(odds / MOST_ODDS)));

/**
 * The recalled skills, best first. Two questions are answered apart: the channels' summed evidence says which skill is
 * best, and the best one's confidence says whether any fits. The others trail it by the evidence that they lack.
 */
export function rank(indexes: Indexes, query: Query): Ranked[] {
  const { settings, snapshot, experience } = indexes;
  const recalled = recall(indexes, query);
  const weighed = recalled.candidates
    .map((evidence) => {
      const channels: Record<string, number> = {
        ...relevanceOf(evidence, recalled),
        trigger: evidence.triggers.length > 0 ? WEIGHTS.trigger : evidence.isMentioned ? WEIGHTS.mention : 0,
        stage: evidence.isStaged ? WEIGHTS.stage : 0,
        ...(experience && {
          feedback: evidence.precedent ? feedbackOf(evidence.precedent) : 0,
          ...standingOf(experience.recordOf(snapshot.keys()[evidence.position]!), settings),
        }),
      };
      return { evidence, channels, total: Object.values(channels).reduce((sum, part) => sum + part, 0) };
    })
    .sort((one, other) => other.total - one.total || one.evidence.position - other.evidence.position);
  const [leader] = weighed;
  if (!leader) return [];

  const { trigger = 0, stage = 0, feedback = 0, settled = 0 } = leader.channels;
  const learned = feedback * (feedback > 0 ? WEIGHTS.gainInConfidence : WEIGHTS.lossInConfidence);
  const confidence = probabilityOf(confidenceIn(leader.evidence, recalled) + trigger + stage + settled + learned);
  return weighed
    .map(({ evidence, channels, total }, place): Ranked => {
      const { position } = evidence;
      const gap = leader.total - total;
      const isCalled = evidence.triggers.length > 0 || evidence.isMentioned;
      // Failures can take back an author's trigger; a better match of words cannot.
      const floor = isCalled ? probabilityOf(WEIGHTS.calledOdds + Math.min(0, channels.feedback ?? 0) / 3) : 0;
      const score = Math.max(floor - place / 10_000, confidence * Math.exp(-gap / WEIGHTS.runnerUpGap));
      const matched = (): string[] => [
        ...new Set([...callsOf(evidence, indexes), ...recalled.keywords.wordsIn(position).slice(0, WORDS_SHOWN)]),
      ];
      return { position, score, gap, channels, isCalled, matched };
    })
    .sort((one, other) => other.score - one.score);
}

function callsOf({ position, triggers, isMentioned }: Evidence, { snapshot }: Indexes): readonly string[] {
  return isMentioned ? [snapshot.at(position).name, ...triggers] : triggers;
}

/** Success on like requests raises a skill and failure lowers it, each up to a bound. An even record does neither. */
function feedbackOf({ closeness, rate, count }: Precedent): number {
  const { threshold, slope } = WEIGHTS.precedent;
  const strength = slope * Math.max(0, closeness - threshold);
  const balance = 2 * rate - 1;
  if (balance >= 0) return WEIGHTS.mostGain * Math.tanh(strength / WEIGHTS.mostGain) * balance ** 2;
  return (WEIGHTS.mostLoss * Math.tanh(strength / WEIGHTS.mostLoss) * balance * count) / (count + 1);
}

function standingOf(record: SkillRecord | undefined, settings: Settings): { unproven: number } | { settled: number } {
  const { runs = 0, streak = 0 } = record ?? {};
  if (streak >= settings.settledAfter) return { settled: Math.log(Math.max(settings.settledWeight, 1e-6)) };
  return { unproven: settings.unprovenBonus / (1 + (2 * runs) / settings.settledAfter) };
}
