import type { JsonRecord } from "../../base/json-records.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { TaskRecord } from "./plain-record.js";
import { type RecordDefaults, tasksFromRecords } from "./read-records.js";

/** An OpenAI-style conversation under `messages`, or an ATIF document. */
type TrajectoryRecord = { readonly messages: readonly unknown[] } | { readonly steps: readonly unknown[] };

export type Recordable = TaskRecord | (TrajectoryRecord & Partial<TaskRecord>);

export interface Recorded {
  readonly recorded: number;
  readonly successes: number;
  readonly failures: number;
  /** Tasks that did not say how they ended. */
  readonly unknown: number;
  /** Tasks that named no skill, and were attributed by routing. */
  readonly inferred: number;
  /** Tasks that named no skill, and that none fits. */
  readonly uncovered: number;
  /** Named skills that the library does not have. Their tasks are kept all the same. */
  readonly unknownSkills: readonly string[];
  readonly ids: readonly string[];
}

/** Stores all of the records or none. */
export async function recordTasks(
  workspace: Workspace,
  records: readonly JsonRecord[],
  defaults: RecordDefaults = {},
): Promise<Recorded> {
  const tasks = await workspace.record(tasksFromRecords(records, defaults));
  const snapshot = await workspace.catalog.current();
  const named = new Set(tasks.flatMap(({ skills }) => skills.map(({ skill }) => skill)));
  const ended = (how: string): number => tasks.filter(({ outcome }) => outcome === how).length;
  return {
    recorded: tasks.length,
    successes: ended("success"),
    failures: ended("failure"),
    unknown: ended("unknown"),
    inferred: tasks.filter(({ skills }) => skills.some(({ inferred }) => inferred)).length,
    uncovered: tasks.filter(({ skills }) => skills.length === 0).length,
    unknownSkills: [...named].filter((skill) => !snapshot.find(skill)),
    ids: tasks.map(({ id }) => id),
  };
}
