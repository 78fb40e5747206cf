import { perform } from "../../operations/operation.js";
import type { TeamStatus } from "../../operations/team/members.js";
import type { Backup, WrittenBackup } from "../../team/backup/back-up.js";
import type { Transfer } from "../../team/exchange/receive-skills.js";
import type { WorkerOptions } from "../../team/worker.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/team/operations.js")> =>
  import("../../operations/team/operations.js");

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
  return {
    team: {
      push: async (folder, options) => perform(workspace, (await operations()).push, { ...options, folder }),
      pull: async (folder, options) => perform(workspace, (await operations()).pull, { ...options, folder }),
      sync: async () => perform(workspace, (await operations()).sync, {}),
      status: async () => perform(workspace, (await operations()).status, {}),
    },
    work: async (options) => (await import("../../team/worker.js")).work(workspace, options),
    backup: async (file, options) => perform(workspace, (await operations()).backup, { ...options, file }),
    restoreBackup: async (file) => perform(workspace, (await operations()).restoreFromBackup, { file }),
  };
}
