import { contentHash, newId } from "../../base/hash.js";
import type { Store } from "../../base/store/store.js";
import { HOUR_MS } from "../../base/time.js";
import { withSkillLock } from "../../library/skill-lock.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { TrialSession } from "./bench.js";
import { taskHash } from "./trial.js";

/** Two stored versions of a skill. */
export interface Question {
  readonly key: string;
  /** Null for "no skill". */
  readonly parent: string | null;
  readonly candidate: string;
  /** Tasks that the user named. Others make it another question. */
  readonly given?: readonly string[];
  /** Once answered, it is asked afresh, where a proposal keeps its answer. */
  readonly repeatable?: boolean;
}

export interface TaskChoice {
  readonly gate: readonly string[];
  readonly screen: readonly string[];
  /** The failure that prompted the change, if any. */
  readonly prompting: readonly string[];
  /** The smallest gain that is worth looking for on these tasks. */
  readonly minGain: number;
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
  asked: Question,
): { evaluator: string; question: string } {
  const evaluator = contentHash(JSON.stringify([session.runner.id, settings.conditions]));
  const { key, parent, candidate, given = [], repeatable = false } = asked;
  return { evaluator, question: contentHash(JSON.stringify([key, parent, candidate, evaluator, given, repeatable])) };
}

/** Whether trials for this very question were ever begun. */
export async function wasAsked(workspace: Workspace, session: TrialSession, asked: Question): Promise<boolean> {
  const { question } = hashesOf(workspace, session, asked);
  const found = (await workspace.store()).selectFrom("experiments").select("id").where("question", "=", question);
  return (await found.executeTakeFirst()) !== undefined;
}

/** The plan that was begun for this question, as long as its tasks are among those `known`; or else a new one. */
export async function openPlan(
  workspace: Workspace,
  session: TrialSession,
  asked: Question,
  choice: TaskChoice,
  known: readonly string[],
): Promise<Plan> {
  const { evaluator, question } = hashesOf(workspace, session, asked);
  const baseline = asked.parent ?? "";
  const texts = new Map(known.map((task) => [taskHash(task), task]));
  const textOf = (hash: string): string => texts.get(hash)!;

  return withSkillLock(await workspace.store(), asked.key, async (transaction) => {
    const earlier = await transaction
      .selectFrom("experiments")
      .selectAll()
      .where("baseline", "=", baseline)
      .where("question", "=", question)
      .orderBy("at", "desc")
      .executeTakeFirst();
    if (earlier && !(asked.repeatable && earlier.settled)) {
      const plan: Omit<Plan, "id"> = JSON.parse(earlier.plan);
      const isWhole = [...plan.gate, ...plan.screen, ...plan.prompting].every((hash) => texts.has(hash));
      if (isWhole) return { ...mapTasks(plan, textOf), id: earlier.id };
    }

    const id = newId();
    const wanted = new Set(choice.gate.map(taskHash));
    const history = (await currentScores(workspace, transaction, session, evaluator, baseline))
      .filter(({ task }) => wanted.has(task))
      .map(({ task, score }) => ({ task: textOf(task), score }));
    // Candidates must not share a draw: one that is lucky for one would be lucky for all.
    const seed = Number.parseInt(contentHash(`${session.seed} ${asked.candidate}`).slice(0, 8), 16);
    const plan = { ...choice, seed, concurrency: session.concurrency, history };
    await transaction
      .insertInto("experiments")
      .values({
        id,
        question,
        at: Date.now(),
        skill: asked.key,
        baseline,
        evaluator,
        attempt: null,
        settled: 0,
        plan: JSON.stringify(mapTasks(plan, taskHash)),
      })
      .execute();
    session.begun.add(id);
    return { ...plan, id };
  });
}

/**
 * The baseline's earlier scores that are shown to be current: made by the same evaluator, and either in this call or
 * lately under the same named conditions. A few reruns could not show it: a drift of three points takes thousands.
 */
async function currentScores(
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
