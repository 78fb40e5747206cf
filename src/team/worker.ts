import { once } from "node:events";
import { hostname } from "node:os";
import { setTimeout as sleep } from "node:timers/promises";
import { Logger, type Runner, run } from "graphile-worker";
import { invalid, textOf } from "../base/errors.js";
import { contentHash, newId } from "../base/hash.js";
import { despiteOutages } from "../base/store/outage.js";
import { type EvaluatorChoice, openEvaluator } from "../evolve/evaluators/evaluator.js";
import { localRunner } from "../evolve/trials/local-runner.js";
import {
  databaseNow,
  jobKeyOf,
  jobNameFor,
  QUEUE_SCHEMA,
  reclaimJobs,
  requireDatabase,
  trialIn,
} from "../evolve/trials/queue.js";
import { findTrial, keepTrial, type Trial } from "../evolve/trials/trial.js";
import type { Workspace } from "../workspace/workspace.js";
import { messages } from "./messages.js";
import { repeat } from "./repeat.js";

export interface WorkerOptions {
  /** Default: the `evaluator` setting. */
  readonly evaluator?: EvaluatorChoice;
  /** How many trials it runs at once. Default: the `trialConcurrency` setting. */
  readonly concurrency?: number;
  /** Stops it. Trials that are under way go back to the queue. */
  readonly signal: AbortSignal;
  readonly onReady?: (worker: { readonly id: string; readonly concurrency: number }) => void;
}

const BEATS_PER_LEASE = 4;
const RESTART_AFTER_MS = 1_000;
const QUEUE_CONNECTIONS = 4;

/** Takes trials from the database's queue until it is stopped, and counts those that it ran. */
export async function work(given: Workspace, options: WorkerOptions): Promise<{ trials: number }> {
  requireDatabase(given);
  // An evaluator lets a model follow an unproven skill, which has no business with the database.
  const { REPERTOIRE_DATABASE: _database, REPERTOIRE_TEAM_TOKEN: _token, ...variables } = given.variables;
  const workspace = { ...given, variables };
  const { settings, notice } = workspace;
  const { signal, concurrency = settings.trialConcurrency } = options;
  // A worker has no user's project to replay a recorded task in.
  const chosen = typeof options.evaluator === "object" ? { ...options.evaluator, evals: true } : options.evaluator;
  const evaluator = await openEvaluator(workspace, chosen);
  if (!evaluator) throw invalid(messages.needsEvaluator());
  const store = await workspace.store();
  const runner = localRunner(workspace, evaluator);
  const self = { id: newId(), host: hostname(), evaluator: contentHash(`${evaluator.id} ${settings.conditions}`) };
  const running = new Set<string>();
  let trials = 0;

  async function isWanted(trial: Trial): Promise<boolean> {
    const experiment = store.selectFrom("experiments").select("id").where("id", "=", trial.experiment);
    return (await experiment.executeTakeFirst()) !== undefined && !(await findTrial(store, trial));
  }

  async function runJob(payload: unknown): Promise<void> {
    const trial = trialIn(payload);
    const retrying = <Result>(step: () => Promise<Result>): Promise<Result> => despiteOutages(workspace, step, signal);
    running.add(jobKeyOf(trial));
    try {
      if (!(await retrying(() => isWanted(trial)))) return;
      const result = await retrying(() => runner.run(trial, signal));
      await retrying(() => keepTrial(store, trial, result));
      trials++;
    } finally {
      running.delete(jobKeyOf(trial));
    }
  }

  async function beat(): Promise<void> {
    const now = { running: JSON.stringify([...running]), seen_at: databaseNow };
    await store
      .insertInto("workers")
      .values({ ...self, ...now, concurrency, needs_cases: Number(evaluator?.needsCases) })
      .onConflict((clash) => clash.column("id").doUpdateSet(now))
      .execute();
    await reclaimJobs(store, workspace);
  }

  const listen = (): Promise<Runner> =>
    run({
      connectionString: settings.database,
      schema: QUEUE_SCHEMA,
      maxPoolSize: QUEUE_CONNECTIONS,
      concurrency,
      taskList: { [jobNameFor(self.evaluator)]: runJob },
      parsedCronItems: [],
      noHandleSignals: true,
      // It would log every job, and every look at a database that is away; the heartbeat reports that once.
      logger: new Logger(() => () => undefined),
    });

  let queue = await listen();
  const heartbeat = repeat(settings.workerLeaseSeconds / BEATS_PER_LEASE, beat, (problem) =>
    notice(messages.waiting({ problem })),
  );
  await heartbeat.first;
  options.onReady?.({ id: self.id, concurrency });
  const stopped = signal.aborted ? Promise.resolve() : once(signal, "abort");
  try {
    for (;;) {
      // graphile-worker gives up when it cannot report a job's end.
      await Promise.race([stopped, queue.promise]).catch((error) =>
        notice(messages.rejoining({ problem: textOf(error) })),
      );
      await queue.stop().catch(() => undefined);
      if (signal.aborted) return { trials };
      await sleep(RESTART_AFTER_MS);
      queue = await despiteOutages(workspace, listen, signal);
    }
  } finally {
    await heartbeat.stop();
    // Unless the database is away, and then the lease runs out.
    await store
      .deleteFrom("workers")
      .where("id", "=", self.id)
      .execute()
      .catch(() => undefined);
  }
}
