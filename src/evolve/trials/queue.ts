import { setTimeout as sleep } from "node:timers/promises";
import { sql } from "kysely";
import { conflict, failed, invalid } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import { despiteOutages } from "../../base/store/outage.js";
import { fromRow, type RecordOf } from "../../base/store/rows.js";
import type { Store } from "../../base/store/store.js";
import type { Workspace } from "../../workspace/workspace.js";
import { messages } from "./messages.js";
import type { Trial } from "./trial.js";
import { findTrial, type TrialResult, type TrialRunner } from "./trial.js";

/** Where graphile-worker keeps its tables. */
export const QUEUE_SCHEMA = "repertoire_queue";
const MAX_ATTEMPTS = 10;

const queue = sql.id(QUEUE_SCHEMA);

/** Machines' clocks differ, so leases go by the database's. */
export const databaseNow = sql<number>`(extract(epoch from clock_timestamp()) * 1000)`;

/** A worker takes only the trials of its own evaluator: scores from two would not be comparable. */
export const jobNameFor = (evaluator: string): string => `trial:${evaluator}`;

export const jobKeyOf = ({ experiment, slot }: Trial): string => `${experiment}/${slot}`;

export function requireDatabase({ settings }: Environment): void {
  if (settings.database) return;
  throw invalid(messages.needsPostgres());
}

export async function liveWorkers(store: Store, { settings }: Environment): Promise<RecordOf<"workers">[]> {
  const since = sql<number>`${databaseNow} - ${settings.workerLeaseSeconds * 1_000}`;
  const rows = await store.selectFrom("workers").selectAll().where("seen_at", ">", since).orderBy("id").execute();
  return rows.map((row) => fromRow("workers", row));
}

/** Queues a trial unless it is queued or running. It throws once workers have given the job up. */
async function queueTrial(store: Store, evaluator: string, trial: Trial): Promise<void> {
  // PostgreSQL's JSON takes neither a NUL nor half a surrogate pair, but it takes the text of their escapes.
  const payload = JSON.stringify({ format: 1, trial: JSON.stringify(trial) });
  const { rows } = await sql<{ spent: boolean; last_error: string | null }>`
    select attempts >= max_attempts and locked_at is null as spent, last_error
    from ${queue}.add_job(${jobNameFor(evaluator)}, ${payload}::json, max_attempts => ${MAX_ATTEMPTS},
      job_key => ${jobKeyOf(trial)}, job_key_mode => 'unsafe_dedupe')`.execute(store);
  if (!rows[0]?.spent) return;
  await withdrawTrial(store, trial);
  throw failed(messages.givenUp({ attempts: MAX_ATTEMPTS, reason: rows[0].last_error ?? messages.lost() }));
}

export const trialIn = (payload: unknown): Trial => JSON.parse((payload as { trial: string }).trial);

/** One that is running is left to finish, since its result is paid for. */
async function withdrawTrial(store: Store, trial: Trial): Promise<void> {
  await sql`select ${queue}.remove_job(key) from ${queue}.jobs
    where key = ${jobKeyOf(trial)} and locked_at is null`.execute(store);
}

/** Frees the jobs that no live worker is running, which graphile-worker would do only after four hours. */
export async function reclaimJobs(store: Store, environment: Environment): Promise<void> {
  const lease = environment.settings.workerLeaseSeconds;
  const running = (await liveWorkers(store, environment)).flatMap(({ running }): string[] => running);
  await sql`select ${queue}.force_unlock_workers(array(
    select locked_by from ${queue}.jobs
    where locked_at < now() - make_interval(secs => ${lease}) and key <> all(${running}::text[])))`.execute(store);
  // A job quotes a task, so one that nobody has asked after for an hour is not kept.
  await sql`select 1 from ${queue}.complete_jobs(array(
    select id from ${queue}.jobs where locked_at is null and updated_at < now() - interval '1 hour'))`.execute(store);
  const longAgo = sql<number>`${databaseNow} - ${lease * 10_000}`;
  await store.deleteFrom("workers").where("seen_at", "<", longAgo).execute();
}

const FIRST_PAUSE_MS = 20;
const LONGEST_PAUSE_MS = 500;
const REQUEUE_EVERY_MS = 2_000;
const MOST_AT_ONCE = 256;

/** Leaves each trial to the `worker` processes on the database. A job names versions and a task, never a command. */
export async function queueRunner(workspace: Workspace): Promise<TrialRunner> {
  requireDatabase(workspace);
  const store = await workspace.store();
  const workers = await liveWorkers(store, workspace);
  const [first] = workers;
  if (!first) throw failed(messages.noWorker());
  const { evaluator } = first;
  const other = workers.find((worker) => worker.evaluator !== evaluator);
  if (other) {
    throw conflict(messages.workersDiffer({ one: first.host, other: other.host }));
  }

  let lastHeard = Date.now();
  async function checkOnWorkers(): Promise<void> {
    if ((await liveWorkers(store, workspace)).some((worker) => worker.evaluator === evaluator)) lastHeard = Date.now();
    if (Date.now() - lastHeard > workspace.settings.outageSeconds * 1_000) {
      throw failed(messages.workersGone());
    }
  }

  async function resultOf(trial: Trial, signal?: AbortSignal): Promise<TrialResult> {
    let queuedAt = 0;
    for (let pause = FIRST_PAUSE_MS; ; pause = Math.min(pause * 1.3, LONGEST_PAUSE_MS)) {
      const result = await findTrial(store, trial);
      if (result) return result;
      // Another process that waited for the same trial may have withdrawn it.
      if (Date.now() - queuedAt > REQUEUE_EVERY_MS) {
        await checkOnWorkers();
        await queueTrial(store, evaluator, trial);
        queuedAt = Date.now();
      }
      await sleep(pause, undefined, { signal });
    }
  }

  return {
    id: evaluator,
    needsCases: first.needsCases,
    concurrency: Math.min(
      MOST_AT_ONCE,
      workers.reduce((sum, { concurrency }) => sum + concurrency, 0),
    ),
    run: (trial, signal) =>
      despiteOutages(workspace, () => resultOf(trial, signal), signal).catch(async (error: unknown) => {
        await withdrawTrial(store, trial).catch(() => undefined);
        throw error;
      }),
  };
}
