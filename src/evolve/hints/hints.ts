import { z } from "zod";
import { groupBy } from "../../base/collections.js";
import { contentHash } from "../../base/hash.js";
import { parseJsonOr } from "../../base/json.js";
import { brief } from "../../base/text.js";
import { type Patch, patchSchema } from "../../skill/patch/patch.js";
import type { Repair } from "../generate/draft.js";
import { messages } from "../generate/messages.js";
import type { PatchTarget } from "../generate/target.js";
import type { Experience, Failure } from "../observe/experience.js";
import { isPatchable, type RootCause } from "../reflect/cause.js";
import { type HintContext, patchForHint } from "./place-hint.js";
import { readHint } from "./read-hint.js";

/** A change that a person asked for: in a record's `patch`, or by correcting the agent. */
export interface Suggestion extends Omit<Repair, "patches"> {
  readonly words: string;
  /** The actions of the skill's commonest success. */
  readonly success?: readonly string[];
}

const LONGEST_HINT = 1_000;
const MOST_HINTS = 10;
const MISSING_STEP =
  /\b(?:missing|skipped|no|lacks|forgot|without) (?:(?:an?|the) )?(?<english>(?!an? |the )[\w./` -]{3,60}?) step\b(?<position> (?:before|after) .{3,80})?|(?:缺少|缺失|漏掉|遗漏|跳过)了?(?<chinese>[^，。]{2,20}?)的?(?:步骤|环节)/i;

/** What records ask for, the most often asked first. A `patch` counts at once; a `root_cause` alone must recur. */
export function recordedHints({ failures, successes }: Experience, minFailures: number): Suggestion[] {
  const success = [...successes.values()].sort((one, other) => other.count - one.count)[0]?.sequence;
  const hinted = failures.toReversed().flatMap((failure) => {
    const words = failure.patch ?? requestForMissingStep(failure);
    return words && isPatchable(failure.cause) && words.length <= LONGEST_HINT ? { failure, words } : [];
  });
  return [...groupBy(hinted, ({ words }) => words.toLowerCase().replace(/[\s\p{P}]+/gu, ""))]
    .filter(([, group]) => group.length >= minFailures || group[0]!.failure.patch)
    .sort(([, one], [, other]) => other.length - one.length)
    .slice(0, MOST_HINTS)
    .map(([key, group]) => {
      const { words, failure } = group[0]!;
      return {
        words,
        success,
        origin: "hint",
        rootCause: failure.cause,
        summary: messages.recordedCause({ cause: brief(failure.rootCause ?? failure.message, 200) || "–" }),
        idea: `hint ${contentHash(key)}`,
        failures: group.map(({ failure }) => failure),
      };
    });
}

/** The cause "It lacks a backup step" asks for that step. */
function requestForMissingStep({ cause, rootCause = "" }: Failure): string | undefined {
  const groups = cause === "missing-step" ? MISSING_STEP.exec(rootCause.slice(0, LONGEST_HINT))?.groups : undefined;
  return groups && `add a ${groups.english ?? groups.chinese} step${groups.position ?? ""}`;
}

const IMPLIED_CAUSES: Partial<Record<Patch["kind"], RootCause>> = {
  "insert-step": "missing-step",
  "reorder-steps": "wrong-order",
};

export function repairSuggestion(target: PatchTarget, suggestion: Suggestion): Repair | undefined {
  const { words, success, rootCause: cause, failures } = suggestion;
  const latest = failures[0]!;
  const patch = patchIn(words, { target, cause, success, sequence: latest.sequence, current: target.served(latest) });
  if (!patch) return undefined;
  const rootCause = IMPLIED_CAUSES[patch.kind] ?? (cause === "unknown" ? "missing-knowledge" : cause);
  return { ...suggestion, rootCause, patches: [patch] };
}

const stepName = z.union([z.string(), z.number()]).optional();
const looseStep = z.object({ text: z.string().optional(), step: stepName, before: stepName, after: stepName });

/** A hint is words, a typed patch, or a step's `text` with what it goes `before` or `after`. */
function patchIn(given: string, context: HintContext): Patch | undefined {
  const value = parseJsonOr(given, undefined);
  const aboutSteps = context.cause === "missing-step" || context.cause === "wrong-order";
  if (value === undefined) return patchForHint(readHint(asPlainText(given), aboutSteps), context);
  const patch = patchSchema.safeParse(value).data;
  // A typed patch counts steps, so it fits only the text that it was written for.
  if (patch) return context.current ? patch : undefined;
  const { step, text = typeof step === "string" ? step : "", before, after } = looseStep.safeParse(value).data ?? {};
  const anchor = String(before ?? after ?? "");
  const position = anchor ? ({ relation: before === undefined ? "after" : "before", anchor } as const) : undefined;
  return patchForHint({ kind: "add", text, action: text, position }, context);
}

/** Hosts run !`commands` in a skill, fill in $ARGUMENTS and read @files, and a comment would hide from a reviewer. */
const asPlainText = (words: string): string =>
  words
    .replace(/`{3,}|(?!\s)[\p{Cc}\p{Cf}]|\uFEFF/gu, "")
    .replace(/!(?=`|--)/g, "! ")
    .replace(/\$(?=ARGUMENTS|\d|\{CLAUDE)/g, "$ ")
    .replace(/(?<=^|\s)@(?=[~./])/g, "")
    .replace(/^\s*[#>*+-]+\s+/, "");
