import type { TeamStatus } from "../operations/team/members.js";
import type { Backup, WrittenBackup } from "../team/backup/back-up.js";
import type { Transfer } from "../team/exchange/receive-skills.js";
import type { WorkerOptions } from "../team/worker.js";
import type { Workspace } from "../workspace/workspace.js";

interface Force {
  readonly force?: boolean;
}

export interface TeamApi {
  /** For a library whose settings name a `database` or a `teamServer`. */
  readonly team: {
    /** Sends the skills of a folder or a git checkout. `force` replaces versions that evolved meanwhile. */
    push(folder: string, options?: Force): Promise<{ skills: Transfer[] }>;
    /** Writes the team's skills as plain folders. `force` replaces those that were edited there. */
    pull(folder: string, options?: Force): Promise<{ skills: Transfer[] }>;
    /** Does now what otherwise happens every few seconds. */
    sync(): Promise<{ skills: number; delivered: number }>;
    status(): Promise<TeamStatus>;
  };
  /** Runs verification trials from the database's queue until `signal` fires. */
  work(options: WorkerOptions): Promise<{ trials: number }>;
  backup(file: string, options?: Force): Promise<WrittenBackup>;
  restoreBackup(file: string): Promise<Backup>;
}

export function teamApi(workspace: Workspace): TeamApi {
  const load = async () => ({
    ...(await import("../operations/operation.js")),
    ...(await import("../operations/team/members.js")),
    ...(await import("../operations/team/backups.js")),
  });
  return {
    team: {
      push: (folder, options) => load().then(({ perform, push }) => perform(workspace, push, { ...options, folder })),
      pull: (folder, options) => load().then(({ perform, pull }) => perform(workspace, pull, { ...options, folder })),
      sync: () => load().then(({ perform, sync }) => perform(workspace, sync, {})),
      status: () => load().then(({ perform, status }) => perform(workspace, status, {})),
    },
    work: async (options) => (await import("../team/worker.js")).work(workspace, options),
    backup: (file, options) => load().then(({ perform, backup }) => perform(workspace, backup, { ...options, file })),
    restoreBackup: (file) =>
      load().then(({ perform, restoreFromBackup }) => perform(workspace, restoreFromBackup, { file })),
  };
}
