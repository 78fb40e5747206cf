import type { Snapshot } from "../library/catalog.js";
import { type Bm25, wordsMatched } from "./keywords/bm25.js";
import { findTriggers } from "./keywords/triggers.js";

export interface Ranked {
  readonly position: number;
  /** How likely it is that the request needs the skill, from 0 to 1. */
  readonly score: number;
  /** In log-odds. */
  readonly channels: Readonly<Record<string, number>>;
  readonly matched: () => string[];
}

export interface Query {
  readonly text: string;
  readonly stage?: string;
  /** Skills whose hyphenated names stand in the text. */
  readonly mentioned: readonly number[];
}

// In log-odds: a trigger is enough by itself, and a stage needs some keywords beside it.
const PRIOR = -4;
const KEYWORDS = 10.5;
const TRIGGER = 4.5;
const STAGE = 3;

const RECALLED = 30;
const WORDS_SHOWN = 8;

/** Recalls skills by keywords, triggers and stage, and puts the best first. Manual-only skills are left out. */
export function rank(snapshot: Snapshot, bm25: Bm25, { text, stage, mentioned }: Query): Ranked[] {
  const keywords = bm25.score(text);
  const { scores } = keywords;
  for (const position of snapshot.manualOnly) scores[position] = 0;
  const triggers = findTriggers(bm25.index, snapshot, text);
  for (const position of mentioned)
    triggers.set(position, [snapshot.at(position).name, ...(triggers.get(position) ?? [])]);
  const staged = new Set(snapshot.stages.get(stage?.toLowerCase() ?? ""));

  const best = bestOf(scores, RECALLED);
  const evidencePerPoint = best[0] === undefined ? 0 : (KEYWORDS * keywords.fitOf(best[0])) / scores[best[0]]!;
  const recalled = new Set([...best, ...triggers.keys(), ...staged]);
  return [...recalled]
    .filter((position) => !snapshot.manualOnly.has(position))
    .map((position) => {
      const channels = {
        keywords: scores[position]! * evidencePerPoint,
        trigger: triggers.has(position) ? TRIGGER : 0,
        stage: staged.has(position) ? STAGE : 0,
      };
      const odds = PRIOR + channels.keywords + channels.trigger + channels.stage;
      const matched = (): string[] => [
        ...new Set([...(triggers.get(position) ?? []), ...wordsMatched(keywords, position).slice(0, WORDS_SHOWN)]),
      ];
      return { position, odds, score: 1 / (1 + Math.exp(-odds)), channels, matched };
    })
    .sort((one, other) => other.odds - one.odds || one.position - other.position);
}

/** The positions of the highest scores above zero, best first. */
export function bestOf(scores: Float32Array, count: number): number[] {
  const best: number[] = [];
  let floor = 0;
  for (let position = 0; position < scores.length; position++) {
    const score = scores[position]!;
    if (score <= floor) continue;
    let place = Math.min(best.length, count - 1);
    for (; place > 0 && scores[best[place - 1]!]! < score; place--) best[place] = best[place - 1]!;
    best[place] = position;
    if (best.length === count) floor = scores[best[count - 1]!]!;
  }
  return best;
}
