import type { Settings } from "../base/settings/settings.js";
import type { Snapshot } from "../library/catalog.js";
import { bestOf } from "./best-of.js";
import type { Experience } from "./feedback/experience.js";
import { type Precedent, similarRequests } from "./feedback/similar-requests.js";
import type { RequestParts } from "./intent/pasted.js";
import type { Bm25, KeywordMatch, KeywordScores } from "./keywords/bm25.js";
import { findTriggers } from "./keywords/triggers.js";
import { unspacedShare } from "./script-share.js";
import type { Vectors } from "./vectors/vector-index.js";
import type { Point } from "./vectors/vector-space.js";

/** Everything that is known of a library at one moment. */
export interface Indexes {
  readonly settings: Settings;
  readonly snapshot: Snapshot;
  readonly bm25: Bm25;
  readonly vectors?: Vectors;
  readonly experience?: Experience;
}

export interface Query extends RequestParts {
  /** Its vector, if the library has vectors. */
  readonly point?: Point;
  readonly stage?: string;
  /** Skills whose hyphenated names stand in the text. */
  readonly mentioned: readonly number[];
}

/** What each channel says of one skill. */
export interface Evidence {
  readonly position: number;
  readonly keywords: KeywordMatch;
  /** About 0 for an unrelated skill, and 1 for one that serves the request. */
  readonly similarity: number;
  /** The share of the request that is in a script in which the skill is not written, so that no word can match. */
  readonly foreign: number;
  readonly triggers: readonly string[];
  readonly isMentioned: boolean;
  readonly isStaged: boolean;
  readonly precedent?: Precedent;
}

export interface Recall {
  readonly candidates: readonly Evidence[];
  readonly keywords: KeywordScores;
  /** How like small talk the request is, and how similar to small talk the nearest skill usually is. Needs vectors. */
  readonly smallTalk?: { readonly likeness: number; readonly similarity: number };
}

const PER_CHANNEL = 25;
const BY_PRECEDENT = 10;

/** The skills that any channel puts forward, each with the word of all channels. Manual-only skills are left out. */
export function recall({ settings, snapshot, bm25, vectors, experience }: Indexes, query: Query): Recall {
  const { point } = query;
  const keywords = bm25.score(query.words, query.pasted);
  for (const position of snapshot.manualOnly) keywords.scores[position] = 0;
  const triggers = findTriggers(bm25.index, snapshot, query.words);
  const staged = new Set(snapshot.stages.get(query.stage?.toLowerCase() ?? ""));
  const unspaced = unspacedShare(query.words);

  const similarityAt = (cosine: number, position: number): number =>
    vectors!.space.similarity(cosine, point!.unspaced, vectors!.skills.unspacedAt(position));
  const nearest = point
    ? vectors!.skills.nearest(point, PER_CHANNEL, (cosine, position) =>
        snapshot.manualOnly.has(position) ? 0 : similarityAt(cosine, position) + 1,
      )
    : [];

  const precedents = new Map<number, Precedent>();
  const past =
    experience && similarRequests(experience, { ...keywords, point, vectors }, settings.feedbackHalfLifeDays);
  for (const [key, precedent] of past ?? []) {
    const position = snapshot.find(key)?.position;
    if (position !== undefined) precedents.set(position, precedent);
  }
  const proven = [...precedents]
    .filter(([, { rate }]) => rate > 0.5)
    .sort(([, one], [, other]) => other.closeness - one.closeness)
    .slice(0, BY_PRECEDENT)
    .map(([position]) => position);

  const found = [
    bestOf(keywords.scores, PER_CHANNEL),
    nearest,
    proven,
    [...triggers.keys(), ...staged],
    query.mentioned,
  ];
  const positions = [...new Set(found.flat())].filter((position) => !snapshot.manualOnly.has(position));
  const matches = keywords.matches(positions);
  const candidates = positions.map((position, place): Evidence => {
    const skillShare = point ? vectors!.skills.unspacedAt(position) : bm25.index.unspaced[position]! / 255;
    // A skill that is written in Chinese still names its tools in Latin letters, so a third of it counts as all.
    const chinese = Math.min(1, 3 * skillShare);
    return {
      position,
      keywords: matches[place]!,
      similarity: point ? similarityAt(vectors!.skills.cosine(point.vector, position), position) : 0,
      foreign: unspaced * (1 - chinese) + (point ? (1 - unspaced) * skillShare : 0),
      triggers: triggers.get(position) ?? [],
      isMentioned: query.mentioned.includes(position),
      isStaged: staged.has(position),
      precedent: precedents.get(position),
    };
  });
  const smallTalk = point && { likeness: vectors!.space.idleness(point), similarity: vectors!.chanceSimilarity };
  return { candidates, keywords, smallTalk };
}
