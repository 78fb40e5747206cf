import { failed } from "../../base/errors.js";
import { newId } from "../../base/hash.js";
import { sentences } from "../../base/messages/catalogue.js";
import { redact, redactWithin } from "../../base/redact.js";
import type { Store } from "../../base/store/store.js";
import { keyName, skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Work } from "../evaluators/evaluator.js";
import { testVersions } from "../gate/compare-versions.js";
import type { Comparison } from "../gate/comparison.js";
import type { Version } from "../gate/options.js";
import { chooseTasks, findIncumbents, type TaskSources } from "./choose-tasks.js";
import { messages } from "./messages.js";
import { openPlan, type Plan, type VersionPair } from "./plan.js";
import { runsLeft, spend, type TrialSession } from "./session.js";
import { keepTrial, resultIn, type TrialResult, taskHash } from "./trial.js";

/** Two versions under comparison. Each trial is run once: after any interruption, it comes from the store. */
export interface Experiment extends VersionPair {
  readonly workspace: Workspace;
  readonly session: TrialSession;
  readonly plan: Plan;
  /** By slot. */
  readonly results: ReadonlyMap<string, TrialResult>;
  /** What the runs of this call did, by slot. */
  readonly seen: Map<string, SeenRun>;
}

export interface SeenRun extends Work {
  readonly seconds?: number;
}

const LONGEST_OUTPUT = 4_000;

/** Begins an experiment, or resumes it. Undefined if there are no tasks to try the versions on. */
export async function openExperiment(
  workspace: Workspace,
  session: TrialSession,
  versions: VersionPair & TaskSources,
): Promise<Experiment | undefined> {
  const { choice, known } = await chooseTasks(workspace, versions, session.runner);
  if (choice.gate.length === 0) return undefined;
  const incumbents = versions.isNewSkill ? await findIncumbents(workspace, choice) : undefined;
  const plan = await openPlan(workspace, session, versions, { ...choice, incumbents }, known);
  return {
    ...versions,
    workspace,
    session,
    plan,
    seen: new Map(),
    results: await storedResults(await workspace.store(), plan.id),
  };
}

/** Undefined when the budget is spent. */
export async function runTrial(
  { workspace, session, plan, results, seen, key, parent, candidate }: Experiment,
  stage: "screen" | "gate",
  version: Version,
  number: number,
  task: string,
): Promise<TrialResult | undefined> {
  const slot = `${stage}/${version}/${String(number).padStart(6, "0")}/${taskHash(task)}`;
  const stored = results.get(slot);
  if (stored || !spend(workspace, session)) return stored;
  const incumbent = version === "current" ? plan.incumbents?.[taskHash(task)] : undefined;
  const tried = incumbent?.version ?? (version === "current" ? parent : candidate);
  const skill = incumbent ? skillKey(incumbent.name) : key;
  const trial = { experiment: plan.id, slot, skill, version: tried, suite: parent ?? candidate, task };
  const start = performance.now();
  const { work, ...result } = await session.runner.run(trial, session.signal);
  const output = work?.output && redactWithin(work.output, LONGEST_OUTPUT);
  seen.set(slot, { ...work, output, failed: work?.failed?.map(redact), seconds: (performance.now() - start) / 1_000 });
  return keepTrial(await workspace.store(), trial, result);
}

export async function runGate(experiment: Experiment, alpha: number): Promise<Comparison> {
  const { workspace, session, results, key, parent } = experiment;
  const { id, gate: tasks, seed, concurrency, minGain, history } = experiment.plan;
  const replayed = [...results.keys()].filter((slot) => slot.startsWith("gate/")).length;
  const maxRollouts = Math.min(session.maxRollouts, replayed + session.budget - session.spent);
  const report = (done: number): void =>
    workspace.progress({ activity: messages.trying({ skill: keyName(key) }), done, total: maxRollouts });
  // A store that fails is no fault of the evaluator's, and must not pass for a crashed trial.
  const broken = new AbortController();
  const comparison = await testVersions({
    alpha,
    minLift: parent ? 0 : workspace.settings.minLift,
    tasks,
    seed,
    concurrency,
    minGain,
    maxRollouts,
    mayGoOn: (rollouts) => rollouts + 2 <= replayed || runsLeft(session) >= Math.min(2, rollouts + 2 - replayed),
    conditions: id,
    history: { conditions: id, scores: history },
    signal: session.signal ? AbortSignal.any([session.signal, broken.signal]) : broken.signal,
    onProgress: ({ rollouts }) => report(rollouts),
    async run(version, task, pair) {
      const result = await runTrial(experiment, "gate", version, pair, task).catch((error) => broken.abort(error));
      if (typeof result?.score !== "number") throw failed(sentences(result?.error ?? messages.spent()));
      return result.score;
    },
  });
  report(maxRollouts);
  const settle = (await workspace.store()).updateTable("experiments").set({ settled: 1 }).where("id", "=", id);
  if (comparison.verdict !== "undecided") await settle.execute();
  return comparison;
}

/**
 * An unsettled experiment tries the crashes of an outage again: those after the last score, if they struck both
 * versions. One version's alone may be its own time-outs. They all still count as spent.
 */
async function storedResults(store: Store, experiment: string): Promise<Map<string, TrialResult>> {
  const rows = await store.selectFrom("trials").selectAll().where("experiment", "=", experiment).execute();
  const { settled } = await store
    .selectFrom("experiments")
    .select("settled")
    .where("id", "=", experiment)
    .executeTakeFirstOrThrow();
  const lastScored = rows.reduce((latest, { at, score }) => (score === null ? latest : Math.max(latest, at)), 0);
  const counted = rows.filter(({ slot }) => !slot.startsWith("void/"));
  const lastCrashes = counted.filter(({ at, score }) => score === null && at >= lastScored);
  const wasOutage = !settled && new Set(lastCrashes.map(({ slot }) => slot.includes("/current/"))).size > 1;
  const results = new Map<string, TrialResult>();
  for (const { slot, at, score, error } of counted) {
    if (!wasOutage || score !== null || at < lastScored) results.set(slot, resultIn({ score, error }));
    else {
      const voided = store.updateTable("trials").set({ slot: `void/${newId()}` });
      await voided.where("experiment", "=", experiment).where("slot", "=", slot).where("score", "is", null).execute();
    }
  }
  return results;
}
