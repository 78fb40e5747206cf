import { z } from "zod";
import { resolveTyped } from "../../base/settings/home.js";
import { backUp } from "../../team/backup/back-up.js";
import { restoreBackup } from "../../team/backup/restore-backup.js";
import { defineOperation } from "../operation.js";

export const backup = defineOperation({
  name: "backup",
  summary: "Write every record and skill to one file.",
  role: "local",
  input: z.object({ file: z.string().min(1), force: z.boolean().optional() }),
  run: (workspace, { file, force }) => backUp(workspace, resolveTyped(workspace.cwd, file, workspace.variables), force),
});

export const restoreFromBackup = defineOperation({
  name: "restore-backup",
  summary: "Fill an empty SQLite or PostgreSQL database from a backup.",
  role: "local",
  input: z.object({ file: z.string().min(1) }),
  run: (workspace, { file }) => restoreBackup(workspace, resolveTyped(workspace.cwd, file, workspace.variables)),
});
