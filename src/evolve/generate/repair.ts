import { diffArrays } from "diff";
import type { Patch } from "../../skill/patch/patch.js";
import type { Step } from "../../skill/skill.js";
import type { Failure, SuccessPath } from "../observe/experience.js";
import { nameOf } from "../observe/experience.js";
import type { Difference } from "../reflect/contrast.js";
import { describeDifference } from "../reflect/contrast.js";
import type { Repair } from "./draft.js";
import { type Alignment, align, fit, SURE, withOrder } from "./locate.js";
import type { PatchTarget } from "./target.js";
import { instruction, placed } from "./wording.js";

const MOST_NEW_STEPS = 3;

type Fix = Pick<Repair, "rootCause" | "patches"> & { readonly way: "insert" | "reorder" | "stress" };

/** A typical failure beside the success that is most like it. */
interface Pair {
  /** The failures that happened with the present text. */
  readonly current: readonly Failure[];
  readonly failure: Failure;
  readonly path: SuccessPath;
  /** Their actions, without incidental ones. */
  readonly failed: readonly string[];
  readonly succeeded: readonly string[];
  readonly missing: readonly string[];
  readonly alignment: Alignment;
}

/** An action that a failed run lacked, and the actions that it ran on either side of the gap. */
interface Gap {
  readonly action: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/**
 * Turns a difference into the smallest change to the text, or into nothing if the text is not at fault.
 *
 * @param former The steps that the successes had, if the skill has changed since. A lost one comes back in its own words.
 */
export function repairDifference(
  target: PatchTarget,
  difference: Difference,
  former: readonly Step[],
  minFailures: number,
): Repair | undefined {
  const pair = pairFor(target, difference);
  // Failures with an earlier text tell nothing once the present one has worked, or if its steps cannot be told apart.
  const outdated = pair.path.version === target.version || pair.alignment.steps.size < pair.failed.length / 2;
  if (pair.current.length === 0 && outdated) return undefined;
  const fix = restructure(target, difference, pair, former) ?? emphasize(target, difference, pair, minFailures);
  return (
    fix && {
      origin: "contrast",
      rootCause: fix.rootCause,
      patches: fix.patches,
      summary: describeDifference(difference),
      idea: `${fix.way} ${(difference.order ?? difference.missing).join(" ")}`,
      failures: [pair.failure, ...difference.failures.filter((other) => other !== pair.failure)],
      example: pair.path.example,
    }
  );
}

function pairFor(target: PatchTarget, difference: Difference): Pair {
  const { steps } = target.outline;
  const current = difference.failures.filter(target.served);
  const failure = current[0] ?? difference.failures[0]!;
  const belongs = methodFilter(target, difference.paths);
  const failed = failure.sequence.filter(belongs);
  const path = closest(difference.paths, failed);
  const succeeded = path.sequence.filter(belongs);
  const lacked = succeeded.filter((action) => !failed.includes(action));
  const alignment = align(steps, failed, lacked, current.length > 0);
  // Dropping the first of two runs of an action looks like running it late.
  const repeats = lacked.filter((action) => nameOf(action) === difference.order?.[0]);
  // A run that took every step did not stop short, so whatever else it lacked is missing too.
  const taken = new Set(failed.flatMap((action) => alignment.steps.get(action) ?? []));
  const tookAll = !failure.brokeOff && steps.length > 1 && taken.size === steps.length;
  const others = lacked.filter(
    (action) => tookAll && difference.paths.every(({ sequence }) => sequence.includes(action)),
  );
  return {
    current,
    failure,
    path,
    failed,
    succeeded,
    alignment,
    missing: [...difference.missing, ...repeats, ...others],
  };
}

/** Inserts the steps that the text lacks, and orders its steps as the successes did. */
function restructure(target: PatchTarget, { paths }: Difference, pair: Pair, former: readonly Step[]): Fix | undefined {
  const { steps, form } = target.outline;
  const { failed, succeeded, missing, alignment } = pair;
  const gaps = gapsIn(failed, succeeded, missing);
  const absent = gaps
    .filter((gap) => isAbsent(target, alignment, gap, pair.current.length > 0))
    .slice(0, MOST_NEW_STEPS);
  const order = form === "whole" ? undefined : orderLike(succeeded, alignment, steps.length);
  const reorder: Patch[] = order ? [{ kind: "reorder-steps", order }] : [];
  if (absent.length === 0) return order && { rootCause: "wrong-order", way: "reorder", patches: reorder };

  const formerSteps = align(former, succeeded, [], true).steps;
  const texts = new Map(
    absent.map(({ action }) => {
      const lost = former[(formerSteps.get(action) ?? 0) - 1];
      const isGone = lost && !steps.some(({ title }) => title === lost.title);
      return [action, isGone ? lost.text : instruction(target, nameOf(action))];
    }),
  );
  const fix = { rootCause: "missing-step", way: "insert" } as const;
  const isRepeat = absent.some(({ action }) => action !== nameOf(action));
  if (!order || isRepeat || !paths.every(({ sequence }) => orderLike(sequence, alignment, steps.length))) {
    return { ...fix, patches: insertions(target, alignment.near, gaps, texts) };
  }
  const near = new Map([...alignment.near].map(([action, step]) => [action, order.indexOf(step) + 1]));
  const inOrder = succeeded.filter((action) => failed.includes(action));
  return { ...fix, patches: [...reorder, ...insertions(target, near, gapsIn(inOrder, succeeded, missing), texts)] };
}

/** Emphasizes a step that the skill has and runs skipped. A run that stopped short or did something else is no sign of that. */
function emphasize(
  target: PatchTarget,
  { paths, order }: Difference,
  pair: Pair,
  minFailures: number,
): Fix | undefined {
  const known = new Set(paths.flatMap(({ sequence }) => sequence));
  const skipping = pair.current.filter(({ sequence }) => sequence.every((action) => known.has(action)));
  if (skipping.length < Math.max(minFailures, pair.current.length / 2)) return undefined;
  const skipped = gapsIn(pair.failed, pair.succeeded, pair.missing).find(({ after }) => after.length > 0);
  const [first, second] = order ?? [skipped?.action];
  const step = first && (target.outline.form === "whole" ? 1 : pair.alignment.near.get(first));
  if (!step) return undefined;
  const doing = instruction(target, nameOf(first));
  const text = second
    ? placed(target, doing, "before", nameOf(second))
    : (target.chinese ? "不可跳过：" : "Do not skip this: ") + doing;
  return {
    rootCause: second ? "wrong-order" : "missing-step",
    way: "stress",
    patches: [{ kind: "extend-step", step, text }],
  };
}

/** Tells the actions that most successes take, or that a step names, from those that an agent takes now and then. */
function methodFilter({ outline }: PatchTarget, paths: readonly SuccessPath[]): (action: string) => boolean {
  const runs = (some: readonly SuccessPath[]): number => some.reduce((sum, { count }) => sum + count, 0);
  return (action) =>
    runs(paths.filter(({ sequence }) => sequence.includes(action))) > 0.7 * runs(paths) ||
    outline.steps.some((step) => fit(nameOf(action), step) >= SURE);
}

/** The success that differs least from a failed run; of equals, the commonest. */
function closest(paths: readonly SuccessPath[], failed: readonly string[]): SuccessPath {
  const distance = ({ sequence, count }: SuccessPath): number =>
    sequence.length +
    failed.length -
    2 * failed.filter((action) => sequence.includes(action)).length -
    Math.log2(count);
  return paths.reduce((best, path) => (distance(path) < distance(best) ? path : best));
}

function gapsIn(failed: readonly string[], succeeded: readonly string[], missing: readonly string[]): Gap[] {
  const wanted = new Set(missing.map(nameOf));
  const gaps: Gap[] = [];
  let done = 0;
  for (const { added, value } of diffArrays(failed.map(nameOf), succeeded.map(nameOf))) {
    if (!added) done += value.length;
    for (const name of added ? value : []) {
      if (!wanted.delete(name)) continue;
      const action = missing.find((entry) => nameOf(entry) === name)!;
      gaps.push({ action, before: failed.slice(0, done), after: failed.slice(done) });
    }
  }
  return gaps;
}

function isAbsent({ outline }: PatchTarget, { steps, near }: Alignment, gap: Gap, current: boolean): boolean {
  if (steps.has(gap.action)) return false;
  // A step may hold several actions, and a run that stopped short never came to the last of them.
  const reached = gap.after.length === 0 ? (near.get(gap.before.at(-1)!) ?? 1) : Number.POSITIVE_INFINITY;
  const from = current && outline.form !== "whole" ? reached : 1;
  return !outline.steps.some((step) => step.number >= from && fit(nameOf(gap.action), step) >= 1);
}

/** A new step for each gap whose action has a text. */
function insertions(
  target: PatchTarget,
  near: Alignment["near"],
  gaps: readonly Gap[],
  texts: ReadonlyMap<string, string>,
): Patch[] {
  const { steps, form } = target.outline;
  const stepsOf = (actions: readonly string[]): number[] => actions.flatMap((action) => near.get(action) ?? []);
  // From the last to the first, so that each place is still right when its turn comes.
  const wanted = gaps.filter(({ action }) => texts.has(action)).reverse();
  return wanted.map((gap): Patch => {
    const { action, before, after } = gap;
    const text = texts.get(action)!;
    if (form === "whole") {
      const anchor = after[0] ?? before.at(-1);
      const relation = after[0] ? "before" : "after";
      return { kind: "extend-step", step: 1, text: anchor ? placed(target, text, relation, nameOf(anchor)) : text };
    }
    const alsoLacked = stepsOf(
      gaps
        .slice(gaps.indexOf(gap) + 1)
        .filter((other) => other.before.length === before.length)
        .map(({ action }) => action),
    );
    const [previous, next] = [stepsOf(before).at(-1), alsoLacked[0] ?? stepsOf(after)[0]];
    const at = before.length === 0 ? 1 : (next ?? (previous ?? steps.length) + 1);
    return { kind: "insert-step", at, text };
  });
}

/** The order in which a success took the steps. */
function orderLike(succeeded: readonly string[], { steps }: Alignment, size: number): number[] | undefined {
  const wanted = [...new Set(succeeded.flatMap((action) => steps.get(action) ?? []))];
  const order = withOrder(wanted, size);
  return order.some((step, index) => step !== index + 1) ? order : undefined;
}
