import type { ArchivedSkill } from "../evolve/lifecycle/archive.js";
import type { IdleSkill } from "../evolve/lifecycle/cleanup.js";
import type { Workspace } from "../workspace/workspace.js";

export interface LifecycleApi {
  /** The skills that have long been passed over. With `archive`, those that nothing protects are archived. */
  cleanup(options?: { archive?: boolean }): Promise<{ skills: IdleSkill[] }>;
  archive(skill: string, options?: { reason?: string; force?: boolean }): Promise<ArchivedSkill>;
  archived(): Promise<{ skills: ArchivedSkill[] }>;
  /** Brings an archived skill back, byte for byte. `evicted` names those that the cap sent to the archive for it. */
  restore(skill: string): Promise<{ name: string; path: string; version: string; evicted: string[] }>;
}

export function lifecycleApi(workspace: Workspace): LifecycleApi {
  const load = async () => ({
    ...(await import("../operations/operation.js")),
    ...(await import("../operations/lifecycle/operations.js")),
  });
  return {
    cleanup: (options = {}) => load().then(({ perform, cleanup }) => perform(workspace, cleanup, options)),
    archive: (skill, options) =>
      load().then(({ perform, archive }) => perform(workspace, archive, { ...options, skill })),
    archived: () => load().then(({ perform, archived }) => perform(workspace, archived, {})),
    restore: (skill) => load().then(({ perform, restore }) => perform(workspace, restore, { skill })),
  };
}
