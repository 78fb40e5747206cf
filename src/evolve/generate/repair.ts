import { diffArrays } from "diff";
import type { Patch } from "../../skill/patch/patch.js";
import type { RootCause } from "../reflect/cause.js";
import type { Difference } from "../reflect/contrast.js";
import type { Failure, Path } from "../reflect/experience.js";
import { describeDifference } from "../reflect/findings.js";
import { nameOf } from "../reflect/sequence.js";
import { type Alignment, align, fit, SURE } from "./locate.js";
import type { Subject } from "./subject.js";
import { instruction, placed } from "./wording.js";

const MOST_NEW_STEPS = 3;

/** Patches for one cause, with what they rest on. */
export interface Repair {
  readonly rootCause: RootCause;
  readonly summary: string;
  readonly idea: string;
  readonly patches: readonly Patch[];
  /** The failures that it should put right; it was written from the first. */
  readonly failures: readonly Failure[];
  /** The id of a success that it was written from. */
  readonly success?: string;
}

/** An action that a failed run lacked, and the actions that it ran on either side of the gap. */
interface Gap {
  readonly action: string;
  readonly before: readonly string[];
  readonly after: readonly string[];
}

/** Turns a difference into the smallest change to the text, or into nothing if the text is not at fault. */
export function repairDifference(subject: Subject, difference: Difference, minFailures: number): Repair | undefined {
  const current = difference.failures.filter(subject.isCurrent);
  const failure = current[0] ?? difference.failures[0]!;
  const belongs = methodOf(subject, difference.paths);
  const failed = failure.sequence.filter(belongs);
  const path = closest(difference.paths, failed);
  const succeeded = path.sequence.filter(belongs);
  const lacked = succeeded.filter((action) => !failed.includes(action));
  const alignment = align(subject.outline.steps, failed, lacked, current.length > 0);
  // Dropping the first of two runs of an action looks like running it late.
  const repeats = lacked.filter((action) => nameOf(action) === difference.order?.[0]);
  const gaps = gapsIn(failed, succeeded, [...difference.missing, ...repeats]);
  const repair = (rootCause: RootCause, way: string, patches: readonly Patch[]): Repair => ({
    ...{ rootCause, patches, success: path.example },
    summary: describeDifference(difference),
    idea: `${way} ${(difference.order ?? difference.missing).join(" ")}`,
    failures: [failure, ...difference.failures.filter((other) => other !== failure)],
  });

  const stepped = subject.outline.form !== "whole";
  const absent = gaps.filter((gap) => isAbsent(subject, alignment, gap, current.length > 0)).slice(0, MOST_NEW_STEPS);
  if (absent.length > 0) return repair("missing-step", "insert", insertions(subject, alignment, absent, gaps));
  const order = stepped ? orderLike(succeeded, alignment, subject.outline.steps.length) : undefined;
  if (order) return repair("wrong-order", "reorder", [{ kind: "reorder-steps", order }]);

  // The text is right, and was not followed. A run that stopped short or did something else is no sign of that.
  const known = new Set(difference.paths.flatMap(({ sequence }) => sequence));
  const skipping = current.filter(({ sequence }) => sequence.every((action) => known.has(action)));
  if (skipping.length < Math.max(minFailures, current.length / 2)) return undefined;
  const [first, second] = difference.order ?? [gaps.find(({ after }) => after.length > 0)?.action];
  const step = first && (stepped ? alignment.near.get(first) : 1);
  if (!step) return undefined;
  const text = instruction(subject, nameOf(first));
  const warning = second
    ? placed(subject, text, "before", nameOf(second))
    : (subject.chinese ? "不可跳过：" : "Do not skip this: ") + text;
  return repair(second ? "wrong-order" : "missing-step", "stress", [{ kind: "extend-step", step, text: warning }]);
}

/** Tells the actions that most successes take, or that a step names, from those that an agent takes now and then. */
function methodOf({ outline }: Subject, paths: readonly Path[]): (action: string) => boolean {
  const runs = (some: readonly Path[]): number => some.reduce((sum, { count }) => sum + count, 0);
  return (action) =>
    runs(paths.filter(({ sequence }) => sequence.includes(action))) > 0.7 * runs(paths) ||
    outline.steps.some((step) => fit(nameOf(action), step) >= SURE);
}

/** The success that differs least from a failed run; of equals, the commonest. */
function closest(paths: readonly Path[], failed: readonly string[]): Path {
  const distance = ({ sequence, count }: Path): number =>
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

function isAbsent({ outline }: Subject, { steps, near }: Alignment, gap: Gap, current: boolean): boolean {
  if (steps.has(gap.action)) return false;
  // A step may hold several actions, and a run that stopped short never came to the last of them.
  const reached = gap.after.length === 0 ? (near.get(gap.before.at(-1)!) ?? 1) : Number.POSITIVE_INFINITY;
  const from = current && outline.form !== "whole" ? reached : 1;
  return !outline.steps.some((step) => step.number >= from && fit(nameOf(gap.action), step) >= 1);
}

function insertions(subject: Subject, { near }: Alignment, absent: readonly Gap[], gaps: readonly Gap[]): Patch[] {
  const { steps, form } = subject.outline;
  const stepsOf = (actions: readonly string[]): number[] => actions.flatMap((action) => near.get(action) ?? []);
  // From the last to the first, so that each place is still right when its turn comes.
  return absent.toReversed().map((gap): Patch => {
    const { action, before, after } = gap;
    const text = instruction(subject, nameOf(action));
    if (form === "whole") {
      const [relation, anchor] = after[0] ? (["before", after[0]] as const) : (["after", before.at(-1)!] as const);
      return { kind: "extend-step", step: 1, text: placed(subject, text, relation, nameOf(anchor)) };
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

/** The order in which a success took the steps. Those that it is not known to have taken keep their places. */
function orderLike(succeeded: readonly string[], { steps }: Alignment, size: number): number[] | undefined {
  const wanted = [...new Set(succeeded.flatMap((action) => steps.get(action) ?? []))];
  const waiting = [...wanted];
  const order = Array.from({ length: size }, (_, index) => (wanted.includes(index + 1) ? waiting.shift()! : index + 1));
  return order.some((step, index) => step !== index + 1) ? order : undefined;
}
