import { posix } from "node:path";
import { termSetOf } from "../../load/keywords/terms.js";
import { namedTools } from "../../skill/mentions.js";
import type { Step } from "../../skill/skill.js";
import { nameOf } from "../observe/experience.js";

/** From this score up, a step is the action; below it, it only resembles it. */
export const SURE = 0.75;
export const POSSIBLE = 0.3;

export const isFileName = (name: string): boolean => /^\S+\.[a-z]{1,4}$/.test(name);

/** How well a step fits an action or a phrase, from 0 to a little over 1. */
export function fit(name: string, step: Pick<Step, "title" | "text">): number {
  const file = isFileName(name) ? posix.basename(name) : undefined;
  const words = termSetOf(file ? posix.parse(file).name : name);
  const inTitle = coverage(words, termSetOf(step.title));
  const text = step.text.toLowerCase();
  const verbatim = file ? text.includes(file.toLowerCase()) : namedTools(text, [name.toLowerCase()]).length > 0;
  // One ordinary word turns up in steps that are about something else.
  const ordinary = /^[a-z]+$/i.test(name) && inTitle < 1 && !text.includes(`\`${name.toLowerCase()}\``);
  if (verbatim && !ordinary) return 1 + inTitle / 10;
  const shared = coverage(words, termSetOf(step.text));
  return shared * (file || ordinary ? 0.6 : 0.7) + inTitle * (file ? 0.1 : 0.25);
}

interface Pairing {
  readonly action: string;
  readonly step: number;
  readonly score: number;
  readonly distance: number;
}

export interface Alignment {
  /** The number of the step that each action of a sequence is. */
  readonly steps: ReadonlyMap<string, number>;
  /** The same, with guesses for the actions that were run. */
  readonly near: ReadonlyMap<string, number>;
}

/**
 * Finds each action's step.
 *
 * @param performed A run's actions. They have the first pick, as a run mostly follows the text.
 * @param others Actions that it lacked.
 * @param byPlace Whether the run used this very text, so that an action which no step names is known by its place.
 */
export function align(
  steps: readonly Step[],
  performed: readonly string[],
  others: readonly string[],
  byPlace: boolean,
): Alignment {
  const found = new Map<string, number>();
  const pairsOf = (actions: readonly string[]): Pairing[] =>
    actions
      .flatMap((action, index) =>
        steps.map((step) => {
          const distance = Math.abs((index + 0.5) / actions.length - (step.number - 0.5) / steps.length);
          return { action, step: step.number, score: fit(nameOf(action), step), distance };
        }),
      )
      .sort((one, other) => other.score - one.score || one.distance - other.distance);
  const own = pairsOf(performed);
  const assign = (pairs: readonly Pairing[], least: number, shared = false): void => {
    const taken = new Set(found.values());
    for (const { action, step, score } of pairs) {
      if (score < least || found.has(action) || (taken.has(step) && !shared)) continue;
      found.set(action, step);
      taken.add(step);
    }
  };
  assign(own, SURE);
  const oneToOne =
    performed.length === steps.length && [...found].every(([action, step]) => performed[step - 1] === action);
  if (byPlace && oneToOne) for (const [index, action] of performed.entries()) found.set(action, index + 1);
  assign(pairsOf(others), SURE);
  assign(own, 1, true);
  if (byPlace) fillGaps(found, performed, steps.length, false);
  assign(own, POSSIBLE);
  const near = new Map(found);
  fillGaps(near, performed, steps.length, true);
  return { steps: found, near };
}

/** Spreads unplaced actions over the free steps between their placed neighbours: one each, unless `roughly`. */
function fillGaps(found: Map<string, number>, performed: readonly string[], size: number, roughly: boolean): void {
  const taken = new Set(found.values());
  let [waiting, previous]: [string[], number] = [[], 0];
  for (const action of [...performed, undefined]) {
    const next = action === undefined ? size + 1 : found.get(action);
    if (next === undefined) {
      waiting.push(action!);
      continue;
    }
    const free = Array.from({ length: next - previous - 1 }, (_, offset) => previous + 1 + offset).filter(
      (step) => !taken.has(step),
    );
    if (free.length === waiting.length || (roughly && free.length > 0)) {
      for (const [index, each] of waiting.entries())
        found.set(each, free[Math.floor(((index + 0.5) * free.length) / waiting.length)]!);
    }
    [waiting, previous] = [[], next];
  }
}

/** The numbers of all steps, with those of `wanted` in its order. The others keep their places. */
export function withOrder(wanted: readonly number[], size: number): number[] {
  const waiting = [...wanted];
  return Array.from({ length: size }, (_, index) => (wanted.includes(index + 1) ? waiting.shift()! : index + 1));
}

/** The share of `wanted` that `found` has, from 0 to 1. */
export function coverage(wanted: ReadonlySet<number>, found: ReadonlySet<number>): number {
  let shared = 0;
  for (const term of wanted) if (found.has(term)) shared++;
  return shared / Math.max(1, wanted.size);
}
