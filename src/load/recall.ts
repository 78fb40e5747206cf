import type { Settings } from "../base/settings/settings.js";
import type { Snapshot } from "../library/catalog.js";
import { bestOf } from "./best-of.js";
import type { Experience } from "./feedback/experience.js";
import { type Precedent, precedentsOf } from "./feedback/precedents.js";
import type { RequestParts } from "./intent/pasted.js";
import { stackFit } from "./intent/project.js";
import type { Bm25, KeywordMatch, KeywordScores } from "./keywords/bm25.js";
import { unspacedShare } from "./keywords/terms.js";
import { findTriggers } from "./keywords/triggers.js";
import { focusOf, GENERAL, SOFTWARE, stageMatch, TRAITS, type Work } from "./model/stages.js";
import type { Vectors } from "./vectors/vector-index.js";
import type { Point } from "./vectors/vector-space.js";

/** Everything that is known of a library at one moment. */
export interface Indexes {
  readonly settings: Settings;
  readonly snapshot: Snapshot;
  readonly bm25: Bm25;
  readonly vectors?: Vectors;
  readonly experience?: Experience;
  /** The stack is empty where requests are not about the project. */
  readonly project: { readonly folder: string; readonly stack: ReadonlySet<string> };
}

export interface Query extends RequestParts {
  /** Its vector, if the library has vectors. */
  readonly point?: Point;
  readonly work: Work;
  /** The stages of the conversation's earlier requests. */
  readonly earlierStages: readonly number[];
  /** The stage that the agent says it is in. */
  readonly stage?: string;
  readonly stack: ReadonlySet<string>;
  /** Skills whose hyphenated names stand in the text. */
  readonly mentioned: readonly number[];
  /** Whether a skill may be a candidate at all. */
  readonly admits: (position: number) => boolean;
  /** The text of a past request to leave out. */
  readonly heldOut?: string;
}

/** What each channel says of one skill. */
export interface Evidence extends KeywordMatch {
  readonly position: number;
  /** Both the request and the skill have a vector. */
  readonly isEmbedded: boolean;
  /** About 0 for an unrelated skill, and 1 for one that serves the request. */
  readonly similarity: number;
  /** The cosine, less what the skill and the request each have with the library as a whole. */
  readonly distinctness: number;
  /** The share of the request that is in a script in which the skill is not written, so that no word can match. */
  readonly foreign: number;
  readonly stage: number;
  readonly earlierStage: number;
  /** How surely it is for any one stage. */
  readonly focus: number;
  readonly general: number;
  readonly software: number;
  readonly stackFit: number;
  /** The terms in its frontmatter and in its body. */
  readonly headLength: number;
  readonly bodyLength: number;
  readonly triggers: readonly string[];
  readonly isMentioned: boolean;
  /** Its author names the stage that the agent says it is in. */
  readonly isStaged: boolean;
  readonly precedent?: Precedent;
}

export interface Recall {
  readonly query: Query;
  readonly candidates: readonly Evidence[];
  readonly keywords: KeywordScores;
  readonly librarySize: number;
  /** How like small talk the request is, and how similar to small talk the nearest skill usually is. Needs vectors. */
  readonly smallTalk?: { readonly likeness: number; readonly similarity: number };
}

const PER_CHANNEL = 16;
const BY_STAGE = 6;
const BY_PRECEDENT = 8;
const LEAST_STAGE = 0.08;

/**
 * The skills that any channel puts forward, each with the word of all channels. Manual-only skills are left out.
 * `scored` is from an earlier recall for the same words.
 */
export function recall(indexes: Indexes, query: Query, scored?: KeywordScores): Recall {
  const { snapshot, bm25, vectors } = indexes;
  const { point } = query;
  const { traits, headLengths, bodyLengths } = bm25.index;
  const keywords = scored ?? bm25.score(query.words, query.pasted);
  for (const position of snapshot.manualOnly) keywords.scores[position] = 0;
  const triggers = findTriggers(bm25.index, snapshot, query.words);
  const staged = new Set(snapshot.stages.get(query.stage?.toLowerCase() ?? ""));
  const precedents = precedentsOf(indexes, query, keywords.terms);

  const similarityAt = (cosine: number, position: number): number =>
    vectors!.space.similarity(cosine, point!.unspaced, vectors!.skills.unspacedAt(position));
  const nearest = point
    ? vectors!.skills.nearest(point, PER_CHANNEL, (cosine, position) =>
        snapshot.manualOnly.has(position) ? 0 : similarityAt(cosine, position) + 1,
      )
    : [];
  const proven = [...precedents]
    .sort(([, one], [, other]) => other.byWords + other.byVector - one.byWords - one.byVector)
    .slice(0, BY_PRECEDENT)
    .flatMap(([position, { byWords, byVector }]) => (byWords + byVector > 0 ? position : []));
  const found = [
    bestOf(keywords.scores, PER_CHANNEL),
    nearest,
    suitedToStages(traits, query.work.stages),
    proven,
    [...triggers.keys(), ...staged, ...query.mentioned],
  ];
  const positions = [...new Set(found.flat())].filter((at) => !snapshot.manualOnly.has(at) && query.admits(at));

  const matches = keywords.matches(positions);
  const unspaced = unspacedShare(query.words);
  const meanCosine = point ? vectors!.skills.meanCosine(point.vector) : 0;
  const candidates = positions.map((position, place): Evidence => {
    const isEmbedded = point !== undefined && vectors!.skills.has(position);
    const cosine = isEmbedded ? vectors!.skills.cosine(point.vector, position) : 0;
    const skillShare = isEmbedded ? vectors!.skills.unspacedAt(position) : bm25.index.unspaced[position]! / 255;
    // A skill that is written in Chinese still names its tools in Latin letters, so a third of it counts as all.
    const chinese = Math.min(1, 3 * skillShare);
    // Adding so many fields after a spread would take longer than finding their values.
    return Object.assign(matches[place]!, {
      position,
      isEmbedded,
      similarity: isEmbedded ? similarityAt(cosine, position) : 0,
      distinctness: isEmbedded ? cosine - meanCosine - vectors!.skills.centrality(position) : 0,
      foreign: unspaced * (1 - chinese) + (1 - unspaced) * skillShare,
      stage: stageMatch(traits, position, query.work.stages),
      earlierStage: stageMatch(traits, position, query.earlierStages),
      focus: focusOf(traits, position),
      general: traits[position * TRAITS + GENERAL]! / 255,
      software: traits[position * TRAITS + SOFTWARE]! / 255,
      stackFit: stackFit(snapshot.keys()[position]!, query.stack),
      headLength: headLengths[position]!,
      bodyLength: bodyLengths[position]!,
      triggers: triggers.get(position) ?? [],
      isMentioned: query.mentioned.includes(position),
      isStaged: staged.has(position),
      precedent: precedents.get(position),
    });
  });
  const smallTalk = point && { likeness: vectors!.space.idleness(point), similarity: vectors!.chanceSimilarity };
  return { query, candidates, keywords, librarySize: snapshot.size, smallTalk };
}

/** The skills that would best serve these stages in any project. */
function suitedToStages(traits: Uint8Array, stages: readonly number[]): number[] {
  const scores = new Float32Array(traits.length / TRAITS);
  for (const [stage, share] of stages.entries()) {
    if (share < LEAST_STAGE) continue;
    for (let position = 0, at = 0; position < scores.length; position++, at += TRAITS) {
      scores[position]! += (share * traits[at + stage]! * (traits[at + GENERAL]! + 32)) / 255 ** 2;
    }
  }
  return bestOf(scores, BY_STAGE).filter((position) => scores[position]! > LEAST_STAGE / 4);
}
