import { counted } from "../../../base/text.js";
import type { Evaluation } from "../../../doctor/eval/evaluate-routing.js";
import { table } from "../table.js";

const ROWS_SHOWN = 10;
const QUERY_CHARACTERS = 100;

export interface Thresholds {
  readonly minHit?: number;
  readonly minRecall?: number;
  readonly maxFalseLoads?: number;
  readonly strict?: boolean;
}

const percent = (rate: number | null): string => (rate === null ? "not tested" : `${(100 * rate).toFixed(1)} %`);

export async function describeEvaluation(evaluation: Evaluation): Promise<string> {
  const { requests, hitAt1, recall, falseLoads, confusedPairs, misses } = evaluation;
  const parts: string[] = [];
  if (misses.length > 0) {
    const rows = misses
      .slice(0, ROWS_SHOWN)
      .map(({ query, expected = [], not = [], loaded }) => [
        [...expected, ...not.filter((name) => loaded.includes(name)).map((name) => `not ${name}`)].join(", ") || "none",
        loaded.join(", ") || "none",
        [...query].slice(0, QUERY_CHARACTERS).join(""),
      ]);
    const more = misses.length > rows.length ? `\n… and ${misses.length - rows.length} more (--json has them all)` : "";
    parts.push((await table(["expected", "loaded", "request"], rows)) + more);
  }
  if (confusedPairs.length > 0) {
    const rows = confusedPairs.slice(0, ROWS_SHOWN).map(({ count, expected, got }) => [count, expected, got]);
    parts.push(await table(["times", "expected", "ranked first instead"], rows));
  }
  const rates = `Hit@1 ${percent(hitAt1)}, recall ${percent(recall)}, false loads ${percent(falseLoads)}`;
  return [...parts, `${counted(requests, "request")}: ${rates}.`].join("\n\n");
}

/** A threshold on a rate that no request tests is not met: a check that cannot fail guards nothing. */
export function shortfalls({ hitAt1, recall, falseLoads, misses }: Evaluation, thresholds: Thresholds): string[] {
  const limits = [
    ["Hit@1", hitAt1, thresholds.minHit, "at least"],
    ["Recall", recall, thresholds.minRecall, "at least"],
    ["The rate of false loads", falseLoads, thresholds.maxFalseLoads, "at most"],
  ] as const;
  const faults = limits.flatMap(([name, value, limit, bound]) => {
    if (limit === undefined) return [];
    const met = value !== null && (bound === "at least" ? value - limit : limit - value) > -1e-9;
    return met ? [] : `${name} is ${percent(value)}; it must be ${bound} ${percent(limit)}.`;
  });
  return thresholds.strict && misses.length > 0 ? [...faults, `${counted(misses.length, "request")} missed.`] : faults;
}
