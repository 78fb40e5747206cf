import type { TaskRecord } from "../evolve/observe/plain-record.js";
import type { RecordDefaults } from "../evolve/observe/read-records.js";
import type { Recorded } from "../operations/reflection/record.js";
import type { Workspace } from "../workspace/workspace.js";

/** An OpenAI-style conversation under `messages`, or an ATIF document. */
export type TrajectoryRecord = { readonly messages: readonly unknown[] } | { readonly steps: readonly unknown[] };

type Recordable = TaskRecord | (TrajectoryRecord & Partial<TaskRecord>);

export interface ReflectionApi {
  /** Records how tasks went, all of them or none. Secrets are removed first. */
  record(records: Recordable | readonly Recordable[], defaults?: RecordDefaults): Promise<Recorded>;
}

export function reflectionApi(workspace: Workspace): ReflectionApi {
  return {
    async record(records, defaults) {
      const { record } = await import("../operations/reflection/record.js");
      const skills = defaults?.skills?.slice();
      return record.run(workspace, { ...defaults, skills, records: [records].flat() });
    },
  };
}
