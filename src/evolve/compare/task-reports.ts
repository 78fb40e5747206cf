import { groupBy } from "../../base/collections.js";
import { redactWithin } from "../../base/redact.js";
import type { Work } from "../evaluators/evaluator.js";
import type { Version } from "../gate/options.js";
import type { Experiment } from "../trials/experiment.js";
import { type TrialResult, type TrialRunner, taskHash } from "../trials/trial.js";

/** How one version did on one task. Only scores are stored: the rest is from the runs of this call. */
export interface VersionReport {
  readonly runs: number;
  /** The mean; null if every run crashed. */
  readonly score: number | null;
  /** The assertions that a run did not meet, and the errors of crashed runs. */
  readonly failed: readonly { readonly text: string; readonly runs: number }[];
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

/** By slot. */
type Seen = Map<string, Work & { readonly seconds: number }>;

const OUTPUT_SHOWN = 4_000;

/** The same runner, and what its runs did. */
export function watchRuns(runner: TrialRunner): { readonly runner: TrialRunner; readonly seen: Seen } {
  const seen: Seen = new Map();
  const run: TrialRunner["run"] = async (trial, signal) => {
    const start = performance.now();
    const { work, ...result } = await runner.run(trial, signal);
    const output = work?.output && redactWithin(work.output, OUTPUT_SHOWN);
    seen.set(trial.slot, { ...work, output, seconds: (performance.now() - start) / 1_000 });
    return result;
  };
  return { runner: { ...runner, run }, seen };
}

/** An experiment's runs so far, those of each version in the order drawn. */
export async function storedRuns({ workspace, plan }: Experiment): Promise<StoredRun[]> {
  const query = (await workspace.store()).selectFrom("trials").select(["slot", "task", "score", "error"]);
  const rows = await query
    .where("experiment", "=", plan.id)
    .where("slot", "not like", "void/%")
    .orderBy("slot")
    .execute();
  return rows.map((row) => ({ ...row, version: row.slot.split("/")[1] as Version }));
}

/** The tasks on which the new version loses most come first. */
export function reportTasks(tasks: readonly string[], runs: readonly StoredRun[], seen: Seen): TaskReport[] {
  const byTask = groupBy(runs, ({ task }) => task);
  const reports = [...new Set(tasks)].flatMap((task) => {
    const own = byTask.get(taskHash(task))?.map((run) => ({ ...run, ...seen.get(run.slot) }));
    const of = (wanted: Version): VersionReport => summarize(own!.filter(({ version }) => version === wanted));
    return own ? { task, current: of("current"), candidate: of("candidate") } : [];
  });
  const gain = ({ current, candidate }: TaskReport): number => (candidate.score ?? 0) - (current.score ?? 0);
  return reports.sort((one, other) => gain(one) - gain(other));
}

function summarize(runs: readonly (TrialResult & Work & { readonly seconds?: number })[]): VersionReport {
  const mean = (field: "score" | "tokens" | "seconds"): number | undefined => {
    const values = runs.flatMap((run) => run[field] ?? []);
    return values.length > 0 ? values.reduce((sum, value) => sum + value) / values.length : undefined;
  };
  const faults = runs.flatMap(({ failed = [], error }) => error ?? failed);
  const worstFirst = runs.toSorted((one, other) => (one.score ?? 1) - (other.score ?? 1));
  return {
    runs: runs.length,
    score: mean("score") ?? null,
    failed: [...groupBy(faults, (text) => text)].map(([text, { length }]) => ({ text, runs: length })),
    output: worstFirst.find(({ output }) => output)?.output,
    tokens: mean("tokens"),
    seconds: mean("seconds"),
  };
}
