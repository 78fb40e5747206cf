import type { Store } from "../../base/store/store.js";
import { insertNew } from "../../base/store/store.js";
import { storedTaskIds } from "../../records/tasks.js";
import type { RootCause } from "./cause.js";

/** What a model made of some tasks. It is kept so that no question is paid for twice, and goes when they do. */
export interface Diagnosis<Remedy = unknown> {
  readonly rootCause: RootCause;
  readonly explanation: string;
  /** The ids of the tasks that it explains. */
  readonly tasks: readonly string[];
  /** The version that `remedy` was written for. */
  readonly version?: string;
  readonly remedy?: Remedy;
}

/** Stands for the skill of tasks that have none. */
export const NO_SKILL = "";

export async function saveDiagnosis(store: Store, skill: string, diagnosis: Diagnosis): Promise<void> {
  const at = Date.now();
  // A task may have been forgotten while the model thought.
  const tasks = await storedTaskIds(store, diagnosis.tasks);
  await insertNew(
    store,
    "diagnoses",
    tasks.map((taskId) => ({ taskId, skill, at, diagnosis })),
  );
}

/** Oldest first. */
export async function findDiagnoses<Remedy>(store: Store, skill: string): Promise<Diagnosis<Remedy>[]> {
  const rows = store.selectFrom("diagnoses").select(["diagnosis", "at"]).distinct().where("skill", "=", skill);
  return (await rows.orderBy("at").execute()).map(({ diagnosis }) => JSON.parse(diagnosis));
}

/** Removes whatever a model wrote about any of these tasks, as it may quote them. */
export async function eraseDiagnoses(store: Store, tasks: readonly string[]): Promise<void> {
  const about = store.selectFrom("diagnoses").select("diagnosis").where("task_id", "in", tasks);
  await store.deleteFrom("diagnoses").where("diagnosis", "in", about).execute();
}
