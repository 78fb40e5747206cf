import { contentHash } from "../../base/hash.js";
import type { Text } from "../../base/messages/message.js";
import { fromStored, toStored } from "../../base/messages/stored.js";
import type { Store } from "../../base/store/store.js";
import { countRows, insertNew } from "../../base/store/store.js";
import type { EvaluatorLimits, Work } from "../evaluators/evaluator.js";

/** One run of one version on one task. It is plain JSON, so that it can be sent to another machine. */
export interface Trial {
  readonly experiment: string;
  readonly slot: string;
  /** The name of the folder that the version is copied to. */
  readonly skill: string;
  /** A stored version; null for "no skill". */
  readonly version: string | null;
  /** The stored version whose evals count. */
  readonly suite: string;
  readonly task: string;
}

/** `score` is null when the evaluator crashed or timed out. */
export interface TrialResult {
  readonly score: number | null;
  readonly error: Text | null;
  readonly work?: Work;
}

/** Where trials are run: in this process, or by workers. */
export interface TrialRunner extends EvaluatorLimits {
  /** Names the evaluator. Stored trials are taken up again only under the same id. */
  readonly id: string;
  /** Whether the evaluator can grade only a skill's own evals. */
  readonly needsCases?: boolean;
  /** A failing evaluator is a result. It rejects only when stopped, or when the trial could not be attempted. */
  run(trial: Trial, signal?: AbortSignal): Promise<TrialResult>;
}

/** Trials and plans hold this and not the text, so that forgetting a task leaves nothing of it here. */
export const taskHash = (task: string): string => contentHash(task);

export function resultIn<Row extends { error: string | null }>(
  row: Row,
): Omit<Row, "error"> & Pick<TrialResult, "error"> {
  return { ...row, error: row.error && fromStored(row.error) };
}

export async function findTrial(store: Store, { experiment, slot }: Trial): Promise<TrialResult | undefined> {
  const row = await store
    .selectFrom("trials")
    .select(["score", "error"])
    .where("experiment", "=", experiment)
    .where("slot", "=", slot)
    .executeTakeFirst();
  return row && resultIn(row);
}

/** Stores a result unless the trial has one, and returns the one that counts: the first. */
export async function keepTrial(store: Store, trial: Trial, result: TrialResult): Promise<TrialResult> {
  const { experiment, slot, version, task } = trial;
  const [score, error] = [result.score, result.error && toStored(result.error)];
  const record = { experiment, slot, at: Date.now(), version: version ?? "", task: taskHash(task), score, error };
  const isFirst = (await insertNew(store, "trials", [record])) === 1;
  return isFirst ? result : ((await findTrial(store, trial)) ?? result);
}

export function trialsSince(store: Store, since: number): Promise<number> {
  return countRows(store.selectFrom("trials").where("at", ">=", since));
}
