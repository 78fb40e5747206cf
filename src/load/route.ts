import { bestOf } from "./best-of.js";
import { type Contender, choose, isRequired, type Judged, required } from "./choose.js";
import { keepsFailing } from "./feedback/experience.js";
import { marksFor } from "./feedback/marks.js";
import { antecedentIn, followUpOf } from "./intent/follow-up.js";
import { isGoingOn } from "./intent/going-on.js";
import { type Intent, pointOf, queryOf, readIntent } from "./intent/read-intent.js";
import { splitTasks } from "./intent/split-tasks.js";
import { needsVector } from "./needs-vector.js";
import { type Ranked, rank } from "./rank.js";
import { type Indexes, type Recall, recall } from "./recall.js";
import type { RouteOptions } from "./routing.js";
import type { Point } from "./vectors/vector-space.js";
import { grounds, verdicts } from "./verdicts.js";

/** The confidence that a part of a request needs for a skill of its own, where only "and" or a full stop parts it. */
const UNMARKED_TASK_CONFIDENCE = 0.7;
/** A sentence on which the best skill has this share of the best keyword score is no further task. */
const COVERING_SHARE = 0.25;
/** A part is embedded by itself only if it reaches this share of the confidence that it needs with the whole's vector. */
const PROMISING_SHARE = 0.4;

/** Routes one request: intent, recall, rank, choose. The chosen skills come first. */
export async function route(indexes: Indexes, request: string, options: RouteOptions): Promise<Judged[]> {
  const intent = readIntent(indexes, request, options);
  const recallWhole = recaller(indexes, intent, options);
  const isEmbedded = indexes.vectors && (options.channel === "vectors" || needsVector(indexes, intent, recallWhole));
  const point = isEmbedded ? await pointOf(indexes, intent.words) : undefined;
  const marked = marksFor(indexes, request, point);
  const first = [
    ...intent.called.map((position) => required(position, "name", grounds.named())),
    ...marked.right.map((position) => required(position, "mark", grounds.marked())),
  ].filter(({ position }) => intent.called.includes(position) || !intent.ruledOut.has(position));
  const allowed = { ...intent, ruledOut: new Set([...intent.ruledOut, ...marked.wrong]) };
  const whole = (marked.wrong.size > 0 ? recaller(indexes, allowed, options) : recallWhole)(point);
  const ranked = await rankTasks(indexes, allowed, whole, options);
  if (marked.none || marked.right.length > 0) return overruled(chooseAmong(indexes, allowed, first, ranked, options));

  const judged = chooseAmong(indexes, allowed, first, ranked, options);
  const carried = await carriedOver(indexes, allowed, judged, options);
  return carried
    ? chooseAmong(indexes, allowed, [...first, ...carried], isGoingOn(intent.words) ? [] : ranked, options)
    : judged;
}

/** Recalls for one text, with a vector or without. Its words are scored once. */
function recaller(indexes: Indexes, intent: Intent, options: RouteOptions): (point?: Point) => Recall {
  let last: Recall | undefined;
  return (point) => {
    if (last && last.query.point === point) return last;
    const query = queryOf(indexes, intent, point, options);
    const asked = options.channel === "vectors" ? { ...query, words: "", pasted: "", mentioned: [] } : query;
    last = recall(indexes, asked, last?.keywords);
    return last;
  };
}

/** Ranks for the whole request, and lifts the best skill of each of its tasks to just behind the best of all. */
async function rankTasks(
  indexes: Indexes,
  intent: Intent,
  recalled: Recall,
  options: RouteOptions,
): Promise<Contender[]> {
  const whole = rank(indexes, recalled);
  const { point } = recalled.query;
  const split = options.k === 1 ? undefined : splitTasks(intent.words);
  if (!split) return whole;
  const { minConfidence } = indexes.settings;
  const leader = whole.find(({ score }) => score >= minConfidence);
  const needed = split.isExplicit ? minConfidence : Math.max(minConfidence, UNMARKED_TASK_CONFIDENCE);
  const contenders = new Map<number, Contender>(whole.map((skill) => [skill.position, skill]));
  for (const task of split.tasks) {
    const recallTask = recaller(indexes, { ...intent, words: task, pasted: "" }, options);
    const beside = recallTask(point);
    if (!split.isExplicit && leader && covers(beside.keywords.scores, leader.position)) continue;
    let [best] = rank(indexes, beside);
    const isPromising = !point || (best?.score ?? 0) >= PROMISING_SHARE * needed;
    if (indexes.vectors && isPromising && (split.isExplicit || !options.quick)) {
      [best] = rank(indexes, recallTask(await pointOf(indexes, task)));
    }
    if (!best || best.score < needed || best.position === leader?.position) continue;
    const held = contenders.get(best.position);
    const score = Math.max(held?.score ?? 0, Math.min(best.score, leader?.score ?? 1) * 0.999);
    // A sentence out of its context is a weak ground for sending a whole skill.
    contenders.set(best.position, { ...best, score, chance: held?.chance ?? 0, task });
  }
  return [...contenders.values()].sort((one, other) => other.score - one.score);
}

/** Whether a skill holds a sentence's words about as well as any other does, so that it is a detail of the same task. */
function covers(scores: Float32Array, position: number): boolean {
  const [best] = bestOf(scores, 1);
  return best !== undefined && scores[position]! >= COVERING_SHARE * scores[best]!;
}

function chooseAmong(
  { settings, snapshot, experience }: Indexes,
  { files }: Intent,
  first: readonly Judged[],
  ranked: readonly Contender[],
  { k = Math.max(settings.k, first.length) }: RouteOptions,
): Judged[] {
  const isSure = ({ position, chance }: Ranked): boolean =>
    chance >= settings.sureConfidence &&
    (files.length > 0 || !snapshot.scoped.has(position)) &&
    !keepsFailing(experience?.recordOf(snapshot.keys()[position]!));
  return choose(first, ranked, { k, minConfidence: settings.minConfidence, isSure });
}

/** A person's mark says all that should load. */
function overruled(judged: readonly Judged[]): Judged[] {
  const verdict = verdicts.overruled();
  return judged.map((skill) => (isRequired(skill) ? skill : { ...skill, chosen: false, sure: false, verdict }));
}

/** The skills that a follow-up keeps: those in use, or else those of the request that it follows. */
async function carriedOver(
  indexes: Indexes,
  { words, called, ruledOut }: Intent,
  alone: readonly Judged[],
  options: RouteOptions,
): Promise<Judged[] | undefined> {
  const followUp = followUpOf(words);
  const standsAlone = followUp === "maybe" ? alone[0]?.chosen : called.length > 0;
  if (!followUp || standsAlone) return undefined;
  const active = (options.active ?? []).flatMap((name) => indexes.snapshot.find(name) ?? []);
  const antecedent = antecedentIn(options.recent ?? []);
  let carried = active.map(({ position }) => required(position, "active", grounds.active()));
  if (active.length === 0 && antecedent !== undefined) {
    const verdict = verdicts.chosen({ ground: grounds.earlier() });
    const earlier = await route(indexes, antecedent, { ...options, recent: [] });
    carried = earlier.filter(({ chosen }) => chosen).map((skill) => ({ ...skill, verdict }));
  }
  return carried.filter(({ position }) => !ruledOut.has(position));
}
