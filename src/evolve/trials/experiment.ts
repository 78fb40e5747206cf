import { newId } from "../../base/hash.js";
import type { Store } from "../../base/store/store.js";
import type { Workspace } from "../../workspace/workspace.js";
import { compareVersions } from "../gate/compare-versions.js";
import type { Comparison } from "../gate/comparison.js";
import type { Version } from "../gate/options.js";
import { spend, type TrialSession } from "./bench.js";
import type { Plan, Question } from "./plan.js";
import { keepTrial, type TrialResult, taskHash } from "./trial.js";

/** The trials of one plan. Each is run once: asked for again, after any interruption, it comes from the store. */
export class Experiment {
  readonly plan: Plan;
  readonly #workspace: Workspace;
  readonly #session: TrialSession;
  readonly #question: Question;
  readonly #stored: Map<string, TrialResult>;

  private constructor(
    workspace: Workspace,
    session: TrialSession,
    question: Question,
    plan: Plan,
    stored: Map<string, TrialResult>,
  ) {
    this.plan = plan;
    this.#workspace = workspace;
    this.#session = session;
    this.#question = question;
    this.#stored = stored;
  }

  static async open(workspace: Workspace, session: TrialSession, question: Question, plan: Plan): Promise<Experiment> {
    return new Experiment(workspace, session, question, plan, await storedResults(await workspace.store(), plan.id));
  }

  /** Undefined when the budget is spent. */
  async trial(
    stage: "screen" | "gate",
    version: Version,
    number: number,
    task: string,
  ): Promise<TrialResult | undefined> {
    const slot = `${stage}/${version}/${String(number).padStart(6, "0")}/${taskHash(task)}`;
    const stored = this.#stored.get(slot);
    if (stored || !spend(this.#workspace, this.#session)) return stored;
    const { key, parent, candidate } = this.#question;
    const tried = version === "current" ? parent : candidate;
    const trial = { experiment: this.plan.id, slot, skill: key, version: tried, suite: parent ?? candidate, task };
    const result = await this.#session.runner.run(trial, this.#session.signal);
    return keepTrial(await this.#workspace.store(), trial, result);
  }

  async gate(limits: { readonly alpha: number; readonly minLift: number }): Promise<Comparison> {
    const { id, gate: tasks, seed, concurrency, minGain, history } = this.plan;
    const session = this.#session;
    const replayed = [...this.#stored.keys()].filter((slot) => slot.startsWith("gate/")).length;
    const maxRollouts = Math.min(session.maxRollouts, replayed + session.budget - session.spent);
    const activity = `Trying ${this.#question.key}`;
    // A store that fails is no fault of the evaluator's, and must not pass for a crashed trial.
    const broken = new AbortController();
    const comparison = await compareVersions({
      ...limits,
      tasks,
      seed,
      concurrency,
      minGain,
      maxRollouts,
      conditions: id,
      history: { conditions: id, scores: history },
      signal: session.signal ? AbortSignal.any([session.signal, broken.signal]) : broken.signal,
      onProgress: ({ rollouts }) => this.#workspace.progress({ activity, done: rollouts, total: maxRollouts }),
      run: async (version, task, pair) => {
        const result = await this.trial("gate", version, pair, task).catch((error: unknown) => broken.abort(error));
        if (typeof result?.score !== "number") throw new Error(result?.error ?? "The budget is spent.");
        return result.score;
      },
    });
    this.#workspace.progress({ activity, done: maxRollouts, total: maxRollouts });
    if (comparison.verdict !== "undecided") {
      await (await this.#workspace.store())
        .updateTable("experiments")
        .set({ settled: 1 })
        .where("id", "=", id)
        .execute();
    }
    return comparison;
  }
}

/** Crashes after the last score were an outage, so an unsettled experiment tries those again. They still count as spent. */
async function storedResults(store: Store, experiment: string): Promise<Map<string, TrialResult>> {
  const rows = await store.selectFrom("trials").selectAll().where("experiment", "=", experiment).execute();
  const { settled } = await store
    .selectFrom("experiments")
    .select("settled")
    .where("id", "=", experiment)
    .executeTakeFirstOrThrow();
  const lastScored = rows.reduce((latest, { at, score }) => (score === null ? latest : Math.max(latest, at)), 0);
  const results = new Map<string, TrialResult>();
  for (const { slot, at, score, error } of rows.filter(({ slot }) => !slot.startsWith("void/"))) {
    if (settled || score !== null || at < lastScored) results.set(slot, { score, error });
    else {
      const voided = store.updateTable("trials").set({ slot: `void/${newId()}` });
      await voided.where("experiment", "=", experiment).where("slot", "=", slot).where("score", "is", null).execute();
    }
  }
  return results;
}
