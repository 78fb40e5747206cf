import { z } from "zod";
import type { JsonRecord } from "../../base/json-records.js";
import { type RecordDefaults, tasksFromRecords } from "../../evolve/observe/read-records.js";
import type { Workspace } from "../../workspace/workspace.js";
import { defineOperation } from "../operation.js";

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

export const record = defineOperation({
  name: "record",
  summary: "Record how tasks went.",
  role: "agent",
  input: z.object({
    records: z
      .array(z.unknown())
      .describe(
        "Each is {task, skills, action_sequence, success, failure, root_cause, patch}, an OpenAI-style conversation or an ATIF trajectory.",
      ),
    skills: z.array(z.string()).optional().describe("The skills of records that name none."),
    success: z.boolean().optional().describe("The outcome of records that give none."),
    failure: z.string().optional().describe("What went wrong in records that give no outcome."),
  }),
  run: (workspace, { records, ...defaults }) =>
    recordTasks(
      workspace,
      records.map((value, index) => ({ value, where: `Record ${index + 1}` })),
      defaults,
    ),
});
