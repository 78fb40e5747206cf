import type { Store } from "../base/store/store.js";
import { namesWith } from "../hosts/registry.js";
import type { Task } from "./task.js";
import { type StoredTask, taskFromRow } from "./tasks.js";
import { judgeByNextPrompt } from "./turns.js";

/** The sources whose tasks are turns of a conversation with a person. */
export const HOST_SOURCES: readonly string[] = [...new Set([...namesWith("hooks"), ...namesWith("transcripts")])];

/** The stored turns whose outcome changes now that `tasks` follow them. A hook stores a turn before its next prompt. */
export async function judgeEarlierTurns(store: Store, tasks: readonly Task[]): Promise<Task[]> {
  const judged: Task[] = [];
  for (const next of tasks.filter(({ source, task }) => HOST_SOURCES.includes(source) && judgeByNextPrompt({}, task))) {
    const [before] = await turnsBefore(store, next, 1);
    const outcome = before?.task && judgeByNextPrompt(before, next.task);
    if (outcome) judged.push({ ...before, ...outcome, skills: before.skills.filter(({ inferred }) => !inferred) });
  }
  return judged;
}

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

/** The latest corrections that were made while a skill was in use, oldest first. `id` is the corrected task's. */
export async function findCorrections(
  store: Store,
  skill: string,
  limit: number,
): Promise<{ id: string; text: string }[]> {
  const rows = await store
    .selectFrom("correction_skills")
    .innerJoin("tasks", "tasks.id", "correction_skills.task_id")
    .select(["tasks.id", "tasks.correction"])
    .where("correction_skills.skill", "=", skill)
    .orderBy("correction_skills.at", "desc")
    .limit(limit)
    .execute();
  return rows.reverse().flatMap(({ id, correction }) => (correction ? { id, text: correction } : []));
}
