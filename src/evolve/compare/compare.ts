import { groupBy } from "../../base/collections.js";
import { invalid } from "../../base/errors.js";
import { recordKey } from "../../library/names.js";
import { storeFiles } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { testVersions } from "../gate/compare-versions.js";
import type { Comparison } from "../gate/comparison.js";
import { type Experiment, openExperiment, runGate, runTrial } from "../trials/experiment.js";
import { openTrials, type TrialOptions } from "../trials/session.js";
import { taskHash } from "../trials/trial.js";
import { messages } from "./messages.js";
import { readSides } from "./sides.js";
import { reportExperiment, storedRuns, type TaskReport } from "./task-reports.js";

export interface CompareFoldersOptions extends TrialOptions {
  /** Default: the skill's recorded tasks, or else its evals. */
  readonly tasks?: readonly string[];
}

/** The gate rejects whatever is not better; this tells the rest apart. `not-run`: the evaluator gave too few scores. */
export type Finding = "better" | "worse" | "no-difference" | "unclear" | "not-run";

export interface FolderComparison extends Comparison {
  readonly finding: Finding;
  /** Those that were run. */
  readonly tasks: readonly TaskReport[];
}

/** With this share of crashes, an undecided comparison is the evaluator's fault. */
const TOO_MANY_CRASHES = 1 / 3;

/** The gate by itself, for a person's own edit. `readSides` says what a side may be. It changes no skill. */
export async function compareFolders(
  workspace: Workspace,
  older: string,
  newer: string,
  options: CompareFoldersOptions = {},
): Promise<FolderComparison> {
  const maxRollouts = options.maxRollouts ?? workspace.settings.maxRollouts;
  const trials = await openTrials(workspace, { ...options, budget: options.budget ?? maxRollouts });
  if (!trials) throw invalid(messages.noEvaluator());
  const store = await workspace.store();
  const { old, next } = await readSides(workspace, older, newer);
  const name = (old ?? next).name;
  const key = recordKey(await workspace.catalog.current(), name);

  const parent = old ? await storeFiles(store, key, old.files) : null;
  const versions = { key, parent, candidate: await storeFiles(store, key, next.files), repeatable: true };
  const sources = { before: old?.files ?? [], after: next.files, given: options.tasks };

  const experiment = await openExperiment(workspace, trials, { ...versions, ...sources });
  if (!experiment) throw invalid(messages[trials.runner.needsCases ? "noEvals" : "noTasks"]({ skill: name }));
  const gate = await runGate(experiment, workspace.settings.gateAlpha);
  const finding = await findingOf(experiment, gate);
  return { ...gate, finding, tasks: await reportExperiment(experiment) };
}

async function findingOf(experiment: Experiment, gate: Comparison): Promise<Finding> {
  const { verdict, current, candidate, errors, rollouts } = gate;
  if (verdict === "accept") return "better";
  if (current === null || candidate === null) return "not-run";
  if (verdict === "undecided" && errors >= rollouts * TOO_MANY_CRASHES) return "not-run";
  const reversed = candidate < current ? await runReversed(experiment) : gate;
  if (reversed.verdict === "accept") return "worse";
  return reversed.verdict === "reject" && verdict === "reject" ? "no-difference" : "unclear";
}

/**
 * Tests whether the old version is better. Each task's scores so far are taken again, once and in order, before new
 * runs are paid for. The draws are new and cannot foresee them, so the error rate holds.
 */
async function runReversed(experiment: Experiment): Promise<Comparison> {
  const { workspace, session, plan } = experiment;
  const runs = await storedRuns(experiment);
  const unused = groupBy(
    runs.filter(({ slot }) => slot.startsWith("gate/")),
    ({ version, task }) => version + task,
  );
  let hasRunOut = false;
  return testVersions({
    tasks: plan.gate,
    seed: plan.seed + 1,
    minGain: plan.minGain,
    alpha: workspace.settings.gateAlpha,
    concurrency: plan.concurrency,
    maxRollouts: session.maxRollouts,
    signal: session.signal,
    mayGoOn: () => !hasRunOut,
    async run(role, task, pair) {
      const version = role === "current" ? "candidate" : "current";
      const earlier = unused.get(version + taskHash(task))?.shift();
      const result = earlier ?? (await runTrial(experiment, "screen", version, pair, task));
      hasRunOut ||= !result;
      if (typeof result?.score !== "number") throw new Error("The run gave no score.");
      return result.score;
    },
  });
}
