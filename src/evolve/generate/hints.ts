import { z } from "zod";
import { contentHash } from "../../base/hash.js";
import { parseJsonOr } from "../../base/json.js";
import { brief } from "../../base/text.js";
import { patchSchema } from "../../skill/patch/patch-schema.js";
import { isPatchable } from "../reflect/cause.js";
import type { Experience, Failure } from "../reflect/experience.js";
import { type HintContext, type HintPatch, patchForHint } from "./hint-patches.js";
import type { Repair } from "./repair.js";
import type { Subject } from "./subject.js";

const LONGEST_HINT = 1_000;
const MOST_HINTS = 10;
const NAMED_LACK =
  /\b(?:missing|skipped|no|lacks|forgot|without) (?:(?:an?|the) )?(?<english>(?!an? |the )[\w./` -]{3,60}?) step\b(?<place> (?:before|after) .{3,80})?|(?:缺少|缺失|漏掉|遗漏|跳过)了?(?<chinese>[^，。]{2,20}?)的?(?:步骤|环节)/i;

/** One repair for each thing that records ask for. A `patch` counts at once; a `root_cause` alone must recur. */
export function repairsFromHints(subject: Subject, { failures, successes }: Experience, minFailures: number): Repair[] {
  const success = [...successes.values()].sort((one, other) => other.count - one.count)[0]?.sequence;
  const byWords = new Map<string, { words: string; failures: Failure[] }>();
  for (const failure of failures.toReversed()) {
    const words = failure.patch ?? lackNamedIn(failure);
    if (!words || !isPatchable(failure.cause) || words.length > LONGEST_HINT) continue;
    const key = words.toLowerCase().replace(/[\s\p{P}]+/gu, "");
    if (!byWords.get(key)?.failures.push(failure)) byWords.set(key, { words, failures: [failure] });
  }
  return [...byWords]
    .filter(([, { failures }]) => failures.length >= minFailures || failures[0]!.patch)
    .sort(([, one], [, other]) => other.failures.length - one.failures.length)
    .slice(0, MOST_HINTS)
    .flatMap(([key, { words, failures }]) => {
      const { cause, sequence, rootCause, message } = failures[0]!;
      const current = subject.isCurrent(failures[0]!);
      const found = patchIn(subject, words, { cause, sequence, success, current });
      if (!found) return [];
      const summary = `Recorded cause: "${brief(rootCause ?? message, 200) || "none"}".`;
      return {
        rootCause: found.rootCause,
        patches: [found.patch],
        summary,
        idea: `hint ${contentHash(key)}`,
        failures,
      };
    });
}

/** "The backup step is missing" asks for that step. */
function lackNamedIn({ cause, rootCause = "" }: Failure): string | undefined {
  const groups = cause === "missing-step" ? NAMED_LACK.exec(rootCause.slice(0, LONGEST_HINT))?.groups : undefined;
  return groups && `add ${groups.english ?? groups.chinese}${groups.place ?? ""}`;
}

const looseStep = z.object({
  text: z.string().optional(),
  step: z.union([z.string(), z.number()]).optional(),
  before: z.union([z.string(), z.number()]).optional(),
  after: z.union([z.string(), z.number()]).optional(),
});

/** A record's `patch` is words, a typed patch, or a step's `text` with what it goes `before` or `after`. */
function patchIn(subject: Subject, given: string, context: HintContext): HintPatch | undefined {
  const value = parseJsonOr(given, undefined);
  if (value === undefined) return patchForHint(subject, given, context);
  const patch = patchSchema.safeParse(value).data;
  if (!patch) {
    const { text, step, before, after } = looseStep.safeParse(value).data ?? {};
    const place = before === undefined ? (after === undefined ? "" : ` after ${after}`) : ` before ${before}`;
    const what = text ?? (typeof step === "string" ? step : undefined);
    return what ? patchForHint(subject, `add ${what.replace(/[.。]$/, "")}${place}`, context) : undefined;
  }
  const implied =
    patch.kind === "insert-step"
      ? "missing-step"
      : patch.kind === "reorder-steps"
        ? "wrong-order"
        : "missing-knowledge";
  // A typed patch counts steps, so it fits only the text that it was written for.
  return context.current ? { rootCause: context.cause === "unknown" ? implied : context.cause, patch } : undefined;
}
