import { type Selectable, sql } from "kysely";
import { RepertoireError } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Store, Tables } from "../../base/store/store.js";
import type { Trial } from "./trial.js";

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
  throw new RepertoireError("invalid", "Workers need PostgreSQL. Set REPERTOIRE_DATABASE to its URL.");
}

export function liveWorkers(store: Store, { settings }: Environment): Promise<Selectable<Tables["workers"]>[]> {
  const since = sql<number>`${databaseNow} - ${settings.workerLeaseSeconds * 1_000}`;
  return store.selectFrom("workers").selectAll().where("seen_at", ">", since).orderBy("id").execute();
}

/** Queues a trial unless it is queued or running. It throws once workers have given the job up. */
export async function queueTrial(store: Store, evaluator: string, trial: Trial): Promise<void> {
  // PostgreSQL's JSON takes neither a NUL nor half a surrogate pair, but it takes the text of their escapes.
  const payload = JSON.stringify({ format: 1, trial: JSON.stringify(trial) });
  const { rows } = await sql<{ spent: boolean; last_error: string | null }>`
    select attempts >= max_attempts and locked_at is null as spent, last_error
    from ${queue}.add_job(${jobNameFor(evaluator)}, ${payload}::json, max_attempts => ${MAX_ATTEMPTS},
      job_key => ${jobKeyOf(trial)}, job_key_mode => 'unsafe_dedupe')`.execute(store);
  if (!rows[0]?.spent) return;
  await withdrawTrial(store, trial);
  const why = rows[0].last_error ?? "each was lost while it ran.";
  throw new RepertoireError("failed", `Workers tried a trial ${MAX_ATTEMPTS} times: ${why}`);
}

export const trialIn = (payload: unknown): Trial => JSON.parse((payload as { trial: string }).trial);

/** One that is running is left to finish, since its result is paid for. */
export async function withdrawTrial(store: Store, trial: Trial): Promise<void> {
  await sql`select ${queue}.remove_job(key) from ${queue}.jobs
    where key = ${jobKeyOf(trial)} and locked_at is null`.execute(store);
}

/** Frees the jobs that no live worker is running, which graphile-worker would do only after four hours. */
export async function reclaimJobs(store: Store, environment: Environment): Promise<void> {
  const lease = environment.settings.workerLeaseSeconds;
  const running = (await liveWorkers(store, environment)).flatMap(({ running }): string[] => JSON.parse(running));
  await sql`select ${queue}.force_unlock_workers(array(
    select locked_by from ${queue}.jobs
    where locked_at < now() - make_interval(secs => ${lease}) and key <> all(${running}::text[])))`.execute(store);
  // A job quotes a task, so one that nobody has asked after for an hour is not kept.
  await sql`select 1 from ${queue}.complete_jobs(array(
    select id from ${queue}.jobs where locked_at is null and updated_at < now() - interval '1 hour'))`.execute(store);
  const longAgo = sql<number>`${databaseNow} - ${lease * 10_000}`;
  await store.deleteFrom("workers").where("seen_at", "<", longAgo).execute();
}
