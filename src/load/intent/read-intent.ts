import { bestOf } from "../best-of.js";
import { noteText } from "../feedback/notes.js";
import { AMBIGUOUS_NAMES, STOP_WORDS } from "../keywords/everyday-words.js";
import { normalized, runsOf } from "../keywords/terms.js";
import { STAGES, workOf } from "../model/stages.js";
import type { Indexes, Query } from "../recall.js";
import type { RouteOptions } from "../routing.js";
import type { Point } from "../vectors/vector-space.js";
import { spelledOut } from "./abbreviations.js";
import { namedSkills } from "./named-skills.js";
import { gistOf, type RequestParts, separatePasted } from "./pasted.js";
import { appliesTo, filesIn } from "./project.js";
import { separateRefused } from "./refusals.js";

/** What a request means, as far as its words tell. `words` is only what the user asks for. */
export interface Intent extends RequestParts {
  /** The positions of the skills that the user asks for by name. */
  readonly called: readonly number[];
  /** The skills that the user refuses, or only talks about. */
  readonly ruledOut: ReadonlySet<number>;
  /** The files that the request names, or failing that those that the agent has worked on. */
  readonly files: readonly string[];
  readonly heldOut?: Query["heldOut"];
}

const EARLIER_REQUESTS = 2;

export function readIntent(indexes: Indexes, request: string, options: RouteOptions): Intent {
  const { snapshot, bm25 } = indexes;
  const parts = separatePasted(request);
  const typed = normalized(parts.words);
  const { wanted, refused } = parts.isAllPasted ? { wanted: typed, refused: "" } : separateRefused(typed);
  const named = parts.isAllPasted ? [] : namedSkills(snapshot, wanted);
  const positionsOf = (as: string): number[] => named.flatMap((each) => (each.as === as ? each.profile.position : []));
  const ruledOut = [...positionsOf("topic"), ...namesakesIn(indexes, wanted)];
  if (refused) {
    const [against, asked] = [bm25.score(refused).scores, bm25.score(wanted).scores];
    ruledOut.push(...namedSkills(snapshot, refused).map(({ profile }) => profile.position));
    ruledOut.push(...bestOf(against, 1).filter((position) => against[position]! > 2 * asked[position]!));
  }
  const files = filesIn(typed);
  return {
    ...parts,
    words: spelledOut(wanted),
    heldOut: options.heldOut ? noteText(request) : undefined,
    called: positionsOf("call"),
    ruledOut: new Set(ruledOut),
    files: files.length > 0 ? files : (options.files ?? []),
  };
}

/** Skills named after a product whose name only describes another word here, as in "a swift reply", and that share no more. */
function namesakesIn({ snapshot, bm25 }: Indexes, words: string): number[] {
  return [...words.matchAll(/\b([a-z]+) (?=([a-z]+))/g)].flatMap(([, word = "", next = ""]) => {
    const skill = AMBIGUOUS_NAMES.has(word) && !STOP_WORDS.has(next) ? snapshot.find(word) : undefined;
    return skill && bm25.score(words.replaceAll(word, "")).scores[skill.position] === 0 ? skill.position : [];
  });
}

export async function pointOf({ vectors }: Indexes, words: string): Promise<Point | undefined> {
  return vectors && runsOf(words).length > 0 ? vectors.locate(gistOf(words)) : undefined;
}

/** Adds to an intent what the conversation and the project say, and the kind of work that it asks for. */
export function queryOf(indexes: Indexes, intent: Intent, point: Point | undefined, options: RouteOptions): Query {
  const { snapshot, vectors, project } = indexes;
  const { stage, recent = [] } = options;
  const inferred = workOf(intent, point && { vector: point.vector, space: vectors!.space });
  const stages = inferred.stages.map((share, at) => (STAGES[at] === stage?.toLowerCase() ? 1 : share));
  const earlier = recent.slice(-EARLIER_REQUESTS).map((turn) => workOf(separatePasted(turn)).stages);
  const mentioned = namedSkills(snapshot, intent.words).map(({ profile }) => profile.position);
  return {
    words: intent.words,
    pasted: intent.pasted,
    point,
    stage,
    heldOut: intent.heldOut,
    mentioned,
    work: { ...inferred, stages },
    earlierStages: STAGES.map((_, at) => Math.max(0, ...earlier.map((shares) => shares[at]!))),
    stack: project.stack,
    admits: (position) =>
      !intent.ruledOut.has(position) &&
      !(snapshot.scoped.has(position) && appliesTo(snapshot.at(position), intent.files, project.folder) === false),
  };
}
