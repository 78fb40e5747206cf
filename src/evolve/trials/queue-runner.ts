import { setTimeout as sleep } from "node:timers/promises";
import { RepertoireError } from "../../base/errors.js";
import { despiteOutages } from "../../base/store/outage.js";
import type { Workspace } from "../../workspace/workspace.js";
import { liveWorkers, queueTrial, requireDatabase, withdrawTrial } from "./queue.js";
import { findTrial, type Trial, type TrialResult, type TrialRunner } from "./trial.js";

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
  if (!first) throw new RepertoireError("failed", "No worker is running. Start `repertoire worker --evaluator CMD`.");
  const { evaluator } = first;
  const other = workers.find((worker) => worker.evaluator !== evaluator);
  if (other) {
    throw new RepertoireError(
      "conflict",
      `The workers on ${first.host} and ${other.host} have different evaluators. Give all the same command, scripts and \`conditions\`.`,
    );
  }

  let lastHeard = Date.now();
  async function checkOnWorkers(): Promise<void> {
    if ((await liveWorkers(store, workspace)).some((worker) => worker.evaluator === evaluator)) lastHeard = Date.now();
    if (Date.now() - lastHeard > workspace.settings.outageSeconds * 1_000) {
      throw new RepertoireError("failed", "The workers are gone. The verification resumes when it is run again.");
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
    needsCases: first.needs_cases === 1,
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
