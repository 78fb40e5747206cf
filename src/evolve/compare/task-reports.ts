import { groupBy } from "../../base/collections.js";
import type { Text } from "../../base/messages/message.js";
import { english } from "../../base/messages/message.js";
import type { Version } from "../gate/options.js";
import type { Experiment, SeenRun } from "../trials/experiment.js";
import { resultIn, type TrialResult, taskHash } from "../trials/trial.js";

/** How one version did on one task. Only scores are stored: the rest is from the runs of this call. */
export interface VersionReport {
  readonly runs: number;
  /** The mean; null if every run crashed. */
  readonly score: number | null;
  /** The assertions that a run did not meet, and the errors of crashed runs. */
  readonly failed: readonly { readonly text: Text; readonly runs: number }[];
  /** That of its worst run. */
  readonly output?: string;
  /** Means of one run. */
  readonly tokens?: number;
  readonly seconds?: number;
}

export interface TaskReport extends Record<Version, VersionReport> {
  readonly task: string;
}

interface StoredRun extends TrialResult {
  readonly slot: string;
  readonly version: Version;
  /** Its hash. */
  readonly task: string;
}

/** One version's try at one task. */
export interface ReportedRun extends TrialResult, SeenRun {
  readonly version: Version;
  readonly task: string;
}

/** An experiment's runs so far, those of each version in the order drawn. */
export async function storedRuns({ workspace, plan }: Experiment): Promise<StoredRun[]> {
  const query = (await workspace.store()).selectFrom("trials").select(["slot", "task", "score", "error"]);
  const rows = await query
    .where("experiment", "=", plan.id)
    .where("slot", "not like", "void/%")
    .orderBy("slot")
    .execute();
  return rows.map((row) => ({ ...resultIn(row), version: row.slot.split("/")[1] as Version }));
}

export async function reportExperiment(experiment: Experiment): Promise<TaskReport[]> {
  const { gate, screen, prompting } = experiment.plan;
  const byTask = groupBy(await storedRuns(experiment), ({ task }) => task);
  return reportTasks(
    [...new Set([...gate, ...screen, ...prompting])].flatMap(
      (task) => byTask.get(taskHash(task))?.map((run) => ({ ...run, ...experiment.seen.get(run.slot), task })) ?? [],
    ),
  );
}

/** The tasks on which the new version loses most come first. */
export function reportTasks(runs: readonly ReportedRun[]): TaskReport[] {
  const reports = [...groupBy(runs, ({ task }) => task)].map(([task, own]) => {
    const of = (wanted: Version): VersionReport => summarize(own.filter(({ version }) => version === wanted));
    return { task, current: of("current"), candidate: of("candidate") };
  });
  const gain = ({ current, candidate }: TaskReport): number => (candidate.score ?? 0) - (current.score ?? 0);
  return reports.sort((one, other) => gain(one) - gain(other));
}

function summarize(runs: readonly ReportedRun[]): VersionReport {
  const mean = (field: "score" | "tokens" | "seconds"): number | undefined => {
    const values = runs.flatMap((run) => run[field] ?? []);
    return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;
  };
  const faults = runs.flatMap<Text>(({ failed = [], error }) => error ?? failed);
  const worstFirst = runs.toSorted((one, other) => (one.score ?? 1) - (other.score ?? 1));
  return {
    runs: runs.length,
    score: mean("score") ?? null,
    failed: [...groupBy(faults, english).values()].map((same) => ({ text: same[0]!, runs: same.length })),
    output: worstFirst.find(({ output }) => output)?.output,
    tokens: mean("tokens"),
    seconds: mean("seconds"),
  };
}
