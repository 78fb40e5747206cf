import type { Store } from "../base/store/store.js";
import type { Task } from "./task.js";
import { type StoredTask, taskFromRow } from "./tasks.js";

/** The sources whose tasks are turns of a conversation with a person. */
export const HOST_SOURCES: readonly string[] = ["claude", "codex", "gemini", "cursor"];

/** What a correction makes of the task that it corrects. */
export const corrected = (
  correction: string,
): Pick<Task, "correction" | "outcome" | "outcomeInferred" | "environmental" | "failure"> => ({
  correction,
  outcome: "failure",
  outcomeInferred: true,
  environmental: false,
  failure: "The user corrected the agent.",
});

/** The turns of a task's conversation that came before it, newest first. */
export async function turnsBefore(
  store: Store,
  { source, session, at }: Pick<Task, "source" | "session" | "at">,
  limit: number,
): Promise<StoredTask[]> {
  if (session === undefined) return [];
  const rows = await store
    .selectFrom("tasks")
    .selectAll()
    .where("session", "=", session)
    .where("source", "=", source)
    .where("at", "<", at)
    .orderBy("at", "desc")
    .limit(limit)
    .execute();
  return rows.map(taskFromRow);
}
