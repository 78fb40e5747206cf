import { bestOf } from "./best-of.js";
import { type Contender, choose, type Judged, required } from "./choose.js";
import { antecedentIn, followUpOf } from "./intent/follow-up.js";
import { isGoingOn } from "./intent/going-on.js";
import { namedSkills } from "./intent/named-skills.js";
import { gistOf, type RequestParts, separatePasted } from "./intent/pasted.js";
import { type Split, splitTasks } from "./intent/split-tasks.js";
import { runsOf } from "./keywords/terms.js";
import { probabilityOf, type Ranked, rank } from "./rank.js";
import type { Indexes } from "./recall.js";
import type { RouteOptions } from "./routing.js";
import type { Point } from "./vectors/vector-space.js";
import { WEIGHTS } from "./weights.js";

/** Judges the skills for a request in the light of the agent's state. */
export async function decide(indexes: Indexes, request: string, options: RouteOptions): Promise<Judged[]> {
  const { snapshot, settings } = indexes;
  const parts = separatePasted(request);
  const invoked = namedSkills(snapshot, parts.isAllPasted ? "" : parts.words)
    .filter(({ profile, outright }) => outright || profile.manualOnly)
    .map(({ profile }) => required(profile.position, "name", "chosen: the request names it"));
  const judge = async (first: readonly Judged[], asked: RequestParts): Promise<Judged[]> => {
    const ranked = await rankTasks(indexes, asked, options, splitTasks(asked.words));
    const k = options.k ?? Math.max(settings.k, first.length);
    return choose(first, ranked, { k, minConfidence: settings.minConfidence });
  };

  const active = (options.active ?? []).flatMap((name) => snapshot.find(name) ?? []);
  const antecedent = antecedentIn(options.recent ?? []);
  const hasContext = active.length > 0 || antecedent !== undefined;
  const followUp = hasContext ? followUpOf(parts.words) : isGoingOn(parts.words) ? "go-on" : undefined;
  if (followUp !== "go-on" && !(followUp === "again" && invoked.length === 0)) {
    const alone = await judge(invoked, parts);
    if (!followUp || alone[0]?.chosen) return alone;
  }
  const own = followUp === "go-on" ? "" : parts.words;
  if (active.length > 0) {
    const verdict = "chosen: it is in use, and the request follows on";
    return judge([...invoked, ...active.map(({ position }) => required(position, "active", verdict))], {
      ...parts,
      words: own,
    });
  }
  const earlier = antecedent === undefined ? [] : await decide(indexes, antecedent, { ...options, recent: [] });
  const carried = earlier
    .filter(({ chosen }) => chosen)
    .map((skill) => ({ ...skill, verdict: "chosen: it fits the earlier request that this one follows" }));
  return own || carried.length > 0 ? judge([...invoked, ...carried], { ...parts, words: own }) : earlier;
}

/** Ranks for the whole request, and lifts the best skill of each of its tasks to just behind the best of all. */
async function rankTasks(
  indexes: Indexes,
  parts: RequestParts,
  options: RouteOptions,
  split: Split | undefined,
): Promise<Contender[]> {
  const point = await pointOf(indexes, parts.words);
  const whole = rankText(indexes, parts, point, options);
  if (!split || options.k === 1) return whole;
  const { minConfidence } = indexes.settings;
  const leader = whole.find(({ score }) => score >= minConfidence);
  const doubt = split.isExplicit ? WEIGHTS.explicitTaskDoubt : WEIGHTS.possibleTaskDoubt;
  const needed = probabilityOf(Math.log(minConfidence / (1 - minConfidence)) + doubt);
  const contenders = new Map<number, Contender>(whole.map((skill) => [skill.position, skill]));
  for (const task of split.tasks) {
    if (!split.isExplicit && leader && covers(indexes, leader.position, task)) continue;
    const own = options.quick && !split.isExplicit ? point : await pointOf(indexes, task);
    const [best] = rankText(indexes, { words: task, pasted: "" }, own, options);
    if (!best || best.score < needed || best.position === leader?.position) continue;
    const held = contenders.get(best.position)?.score ?? 0;
    contenders.set(best.position, { ...best, score: Math.max(held, Math.min(best.score, leader?.score ?? 1)), task });
  }
  return [...contenders.values()].sort((one, other) => other.score - one.score);
}

/** Whether a skill holds a sentence's words about as well as any other does, so that it is a detail of the same task. */
function covers({ bm25 }: Indexes, position: number, sentence: string): boolean {
  const { scores } = bm25.score(sentence);
  const [best] = bestOf(scores, 1);
  return best !== undefined && scores[position]! >= WEIGHTS.coveringShare * scores[best]!;
}

async function pointOf({ vectors }: Indexes, words: string): Promise<Point | undefined> {
  return vectors && runsOf(words).length > 0 ? vectors.locate(gistOf(words)) : undefined;
}

function rankText(
  indexes: Indexes,
  parts: RequestParts,
  point: Point | undefined,
  { stage, channel }: RouteOptions,
): Ranked[] {
  const mentioned = namedSkills(indexes.snapshot, parts.words).map(({ profile }) => profile.position);
  return rank(
    indexes,
    channel === "vectors" ? { words: "", pasted: "", point, mentioned: [] } : { ...parts, point, stage, mentioned },
  );
}
