import { patchSchema } from "../../skill/patch/patch-schema.js";
import { contentHash } from "../../support/hash.js";
import { isPatchable } from "../reflect/cause.js";
import type { Failure } from "../reflect/experience.js";
import { excerpt } from "../reflect/words.js";
import { type HintPatch, patchForHint } from "./hint-patches.js";
import type { Repair } from "./repair.js";
import type { Subject } from "./subject.js";

const LONGEST_HINT = 1_000;
const MOST_HINTS = 10;
const NAMED_LACK =
  /\b(?:missing|skipped|no|lacks|forgot|without) (?:(?:an?|the) )?(?<english>(?!an? |the )[\w./` -]{3,60}?) step\b|(?:缺少|缺失|漏掉|遗漏|跳过)了?(?<chinese>[^，。]{2,20}?)的?(?:步骤|环节)/i;

/** One repair for each thing that records ask for. A `patch` counts at once; a `root_cause` alone must recur. */
export function repairsFromHints(subject: Subject, failures: readonly Failure[], minFailures: number): Repair[] {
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
      const found = /^\s*\{/.test(words)
        ? typedPatch(words, failures[0]!, current)
        : patchForHint(subject, words, { cause, sequence, current });
      if (!found) return [];
      const summary = `Recorded cause: "${excerpt(rootCause ?? message, 200) || "none"}".`;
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
  return groups && `add ${groups.english ?? groups.chinese}`;
}

/** A typed patch counts steps, so it fits only the text that it was written for. */
function typedPatch(json: string, { cause }: Failure, current: boolean): HintPatch | undefined {
  let patch: HintPatch["patch"];
  try {
    patch = patchSchema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
  const implied =
    patch.kind === "insert-step"
      ? "missing-step"
      : patch.kind === "reorder-steps"
        ? "wrong-order"
        : "missing-knowledge";
  return current ? { rootCause: cause === "unknown" ? implied : cause, patch } : undefined;
}
