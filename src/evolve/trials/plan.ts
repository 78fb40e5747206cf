import { contentHash, newId } from "../../base/hash.js";
import { insertNew, type Store } from "../../base/store/store.js";
import { HOUR_MS } from "../../base/time.js";
import { withSkillLock } from "../../library/change-log.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { TaskChoice } from "./choose-tasks.js";
import type { TrialSession } from "./session.js";
import { taskHash } from "./trial.js";

/** Two stored versions of a skill. */
export interface VersionPair {
  readonly key: string;
  /** Null for "no skill". */
  readonly parent: string | null;
  readonly candidate: string;
  /** Tasks that the user named. With others, it is another experiment. */
  readonly given?: readonly string[];
  /** Once it is settled, it may be run afresh. A proposal keeps its verdict. */
  readonly repeatable?: boolean;
}

/** Everything that steers the gate. With it and the stored scores, the gate takes the same course again. */
export interface Plan extends TaskChoice {
  readonly id: string;
  readonly seed: number;
  readonly concurrency: number;
  readonly history: readonly { readonly task: string; readonly score: number }[];
}

function mapTasks<Value extends Omit<Plan, "id">>(plan: Value, map: (task: string) => string): Value {
  return {
    ...plan,
    gate: plan.gate.map(map),
    screen: plan.screen.map(map),
    prompting: plan.prompting.map(map),
    history: plan.history.map(({ task, score }) => ({ task: map(task), score })),
  };
}

function hashesOf(
  { settings }: Workspace,
  session: TrialSession,
  versions: VersionPair,
): { evaluator: string; question: string } {
  const evaluator = contentHash(JSON.stringify([session.runner.id, settings.conditions]));
  const { key, parent, candidate, given = [], repeatable = false } = versions;
  return { evaluator, question: contentHash(JSON.stringify([key, parent, candidate, evaluator, given, repeatable])) };
}

/** Whether trials of these versions, with this evaluator and these tasks, were ever begun. */
export async function wasTried(workspace: Workspace, session: TrialSession, versions: VersionPair): Promise<boolean> {
  const { question } = hashesOf(workspace, session, versions);
  const found = (await workspace.store()).selectFrom("experiments").select("id").where("question", "=", question);
  return (await found.executeTakeFirst()) !== undefined;
}

/** The plan that was begun for these versions, as long as its tasks are among those `known`; or else a new one. */
export async function openPlan(
  workspace: Workspace,
  session: TrialSession,
  versions: VersionPair,
  choice: TaskChoice,
  known: readonly string[],
): Promise<Plan> {
  const { evaluator, question } = hashesOf(workspace, session, versions);
  const baseline = versions.parent ?? "";
  const texts = new Map(known.map((task) => [taskHash(task), task]));
  const textOf = (hash: string): string => texts.get(hash)!;

  return withSkillLock(await workspace.store(), versions.key, async (transaction) => {
    const earlier = await transaction
      .selectFrom("experiments")
      .selectAll()
      .where("baseline", "=", baseline)
      .where("question", "=", question)
      .orderBy("at", "desc")
      .executeTakeFirst();
    if (earlier && !(versions.repeatable && earlier.settled)) {
      const plan: Omit<Plan, "id"> = JSON.parse(earlier.plan);
      const isWhole = [...plan.gate, ...plan.screen, ...plan.prompting].every((hash) => texts.has(hash));
      if (isWhole) return { ...mapTasks(plan, textOf), id: earlier.id };
    }

    const id = newId();
    const wanted = new Set(choice.gate.map(taskHash));
    const history = (await recentScores(workspace, transaction, session, evaluator, baseline))
      .filter(({ task }) => wanted.has(task))
      .map(({ task, score }) => ({ task: textOf(task), score }));
    // Each candidate gets its own seed, so that their errors are independent.
    const seed = Number.parseInt(contentHash(`${session.seed} ${versions.candidate}`).slice(0, 8), 16);
    const plan = { ...choice, seed, concurrency: session.concurrency, history };
    const experiment = { id, question, at: Date.now(), skill: versions.key, baseline, evaluator, settled: false };
    await insertNew(transaction, "experiments", [{ ...experiment, plan: mapTasks(plan, taskHash) }]);
    session.begun.add(id);
    return { ...plan, id };
  });
}

/** The baseline's scores by the same evaluator, from this call or recently under the same `conditions`. */
async function recentScores(
  { settings }: Workspace,
  store: Store,
  { begun }: TrialSession,
  evaluator: string,
  baseline: string,
): Promise<{ task: string; score: number }[]> {
  if (!settings.conditions && begun.size === 0) return [];
  const query = store
    .selectFrom("experiments")
    .innerJoin("trials", "trials.experiment", "experiments.id")
    .select(["trials.task", "trials.score"])
    .where("experiments.baseline", "=", baseline)
    .where("experiments.evaluator", "=", evaluator)
    .where("trials.slot", "like", "gate/current/%")
    .where("trials.score", "is not", null)
    .$narrowType<{ score: number }>()
    .orderBy("experiments.at")
    .orderBy("trials.slot");
  return settings.conditions
    ? query.where("experiments.at", ">=", Date.now() - settings.historyHours * HOUR_MS).execute()
    : query.where("experiments.id", "in", [...begun]).execute();
}

/**
 * The share of the error rate that the n-th candidate against one baseline may use: 1/2, 1/6, 1/12 and so on.
 * They add up to 1, so any number of retries together are as unlikely to pass by luck as a single try would be.
 */
export const shareOfAlpha = (attempt: number): number => 1 / (attempt * (attempt + 1));

/** Counts this experiment among the tries against its parent or, for a new skill under any name, at its tasks. */
export function takeAttempt(
  store: Store,
  { key, parent }: VersionPair,
  plan: Pick<Plan, "id" | "gate">,
): Promise<number> {
  return withSkillLock(store, parent ? key : "", async (transaction) => {
    const tries = await transaction
      .selectFrom("experiments")
      .select(["id", "attempt", "plan"])
      .where("baseline", "=", parent ?? "")
      .where("attempt", "is not", null)
      .execute();
    const own = tries.find(({ id }) => id === plan.id)?.attempt;
    if (own) return own;
    const tasks = new Set(plan.gate.map(taskHash));
    const rivals = tries.filter(
      (other) => parent || (JSON.parse(other.plan) as Plan).gate.some((task) => tasks.has(task)),
    );
    const attempt = 1 + rivals.reduce((most, other) => Math.max(most, other.attempt ?? 0), 0);
    await transaction.updateTable("experiments").set({ attempt }).where("id", "=", plan.id).execute();
    return attempt;
  });
}

/** An experiment that saw no result uses none of the error rate. */
export async function releaseAttempt(store: Store, { id }: Plan): Promise<void> {
  await store.updateTable("experiments").set({ attempt: null }).where("id", "=", id).execute();
}
