import type { ArchivedSkill } from "../../evolve/lifecycle/archive.js";
import type { IdleSkill } from "../../evolve/lifecycle/cleanup.js";
import { perform } from "../../operations/operation.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/lifecycle/operations.js")> =>
  import("../../operations/lifecycle/operations.js");

export interface LifecycleApi {
  /** The skills that have long been passed over. With `archive`, those that nothing protects are archived. */
  cleanup(options?: { archive?: boolean }): Promise<{ skills: IdleSkill[] }>;
  archive(skill: string, options?: { reason?: string; force?: boolean }): Promise<ArchivedSkill>;
  archived(): Promise<{ skills: ArchivedSkill[] }>;
  /** Brings an archived skill back, byte for byte. `evicted` names those that the cap sent to the archive for it. */
  restore(skill: string): Promise<{ name: string; path: string; version: string; evicted: string[] }>;
}

export function lifecycleApi(workspace: Workspace): LifecycleApi {
  return {
    cleanup: async (options = {}) => perform(workspace, (await operations()).cleanup, options),
    archive: async (skill, options) => perform(workspace, (await operations()).archive, { ...options, skill }),
    archived: async () => perform(workspace, (await operations()).archived, {}),
    restore: async (skill) => perform(workspace, (await operations()).restore, { skill }),
  };
}
