import type { TaskRecord } from "../../evolve/observe/plain-record.js";
import type { RecordDefaults } from "../../evolve/observe/read-records.js";
import type { FailureGroups } from "../../evolve/reflect/failure-groups.js";
import { perform } from "../../operations/operation.js";
import type { History } from "../../operations/reflection/history.js";
import type { Recorded } from "../../operations/reflection/record.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/reflection/operations.js")> =>
  import("../../operations/reflection/operations.js");

/** An OpenAI-style conversation under `messages`, or an ATIF document. */
export type TrajectoryRecord = { readonly messages: readonly unknown[] } | { readonly steps: readonly unknown[] };

type Recordable = TaskRecord | (TrajectoryRecord & Partial<TaskRecord>);

export interface ReflectionApi {
  /** Records how tasks went, all of them or none. Secrets are removed first. */
  record(records: Recordable | readonly Recordable[], defaults?: RecordDefaults): Promise<Recorded>;
  /** Failures grouped by cause, the largest group first. */
  failures(filter?: { skill?: string; days?: number; limit?: number }): Promise<FailureGroups>;
  /** Where a skill failed, what was patched, and how it has done since. */
  history(skill: string): Promise<History>;
}

export function reflectionApi(workspace: Workspace): ReflectionApi {
  return {
    record: async (given, defaults) =>
      perform(workspace, (await operations()).record, {
        ...defaults,
        skills: defaults?.skills?.slice(),
        records: [given].flat(),
      }),
    failures: async (filter = {}) => perform(workspace, (await operations()).failures, filter),
    history: async (skill) => perform(workspace, (await operations()).history, { skill }),
  };
}
