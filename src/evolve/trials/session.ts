import { randomSeed } from "../../base/random.js";
import type { Workspace } from "../../workspace/workspace.js";
import { type EvaluatorChoice, openEvaluator } from "../evaluators/evaluator.js";
import { localRunner } from "./local-runner.js";
import { messages } from "./messages.js";
import type { TrialRunner } from "./trial.js";

export interface TrialOptions {
  /** Default: the `evaluator` setting. With none, nothing is verified. */
  readonly evaluator?: EvaluatorChoice;

  /** Leaves the trials to the `worker` processes on the database, in place of `evaluator`. */
  readonly workers?: boolean;
  /** The most evaluator runs in this call. Default: the `evolveBudget` setting. */
  readonly budget?: number;
  /** The most that the gate spends on one candidate, over all calls. Default: the `maxRollouts` setting. */
  readonly maxRollouts?: number;
  /** Default: all that the workers can take, or else the `trialConcurrency` setting. */
  readonly concurrency?: number;
  /** Fixes the order in which tasks are drawn. */
  readonly seed?: number;
  readonly signal?: AbortSignal;
}

/** The runner of one call, and its budget. */
export interface TrialSession {
  readonly runner: TrialRunner;
  readonly budget: number;
  readonly maxRollouts: number;
  readonly concurrency: number;
  readonly seed: number;
  readonly signal?: AbortSignal;
  /** The experiments that this call began. Their scores are current whatever the `conditions` setting says. */
  readonly begun: Set<string>;
  spent: number;
}

export async function openTrials(workspace: Workspace, options: TrialOptions): Promise<TrialSession | undefined> {
  const { evolveBudget, trialConcurrency } = workspace.settings;
  const runner = await openRunner(workspace, options);
  if (!runner) return undefined;
  const {
    budget = evolveBudget,
    concurrency = runner.concurrency ?? trialConcurrency,
    seed = randomSeed(),
    signal,
  } = options;
  const maxRollouts = options.maxRollouts ?? workspace.settings.maxRollouts;
  return { runner, budget, maxRollouts, concurrency, seed, signal, begun: new Set(), spent: 0 };
}

async function openRunner(workspace: Workspace, options: TrialOptions): Promise<TrialRunner | undefined> {
  if (options.workers) return (await import("./queue.js")).queueRunner(workspace);
  const evaluator = await openEvaluator(workspace, options.evaluator);
  return evaluator && localRunner(workspace, evaluator);
}

/** How many more runs the budget allows, in runs and in an agent's tokens. */
export function runsLeft({ budget, spent, runner }: TrialSession): number {
  return Math.min(budget, runner.affordableRuns?.() ?? Infinity) - spent;
}

/** Takes one run from the budget, which is shown before the first. False if none is left. */
export function spend(workspace: Workspace, session: TrialSession): boolean {
  if (runsLeft(session) < 1) return false;
  const { budget, concurrency, maxRollouts } = session;
  // An agent's budget is shown in tokens.
  if (session.spent === 0 && !session.runner.affordableRuns) {
    workspace.notice(messages.budget({ budget, concurrency, maxRollouts }));
  }

  session.spent++;
  return true;
}
