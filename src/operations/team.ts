import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { resolveTyped } from "../base/settings/home.js";
import type { TeamCall } from "../team/client/call-server.js";
import type { WorkerOptions } from "../team/worker.js";
import type { Workspace } from "../workspace/workspace.js";
import { anyText, callback, flag, nonEmpty, optional, required, signal, trimmedText } from "./fields.js";
import { type Feature, operation, perform } from "./operation.js";
import { teamExchange } from "./team-exchange.js";
import { concurrency, evaluator, evaluatorFlag } from "./verification.js";

const { joinTeam, leaveTeam, pullFromTeam, pushToTeam, syncWithTeam, teamStatus } = lazyImport(
  () => import("../team/members.js"),
);
const { work } = lazyImport(() => import("../team/worker.js"));
const { backUp } = lazyImport(() => import("../team/backup/back-up.js"));
const { restoreBackup } = lazyImport(() => import("../team/backup/restore-backup.js"));

const path = nonEmpty(anyText);
const resolved = ({ cwd, variables }: Workspace, typed: string): string => resolveTyped(cwd, typed, variables);

/** Performs here what a team server would. */
function directCall(workspace: Workspace): TeamCall {
  return (name, input = {}) => perform(workspace, (teamExchange as Feature)[name]!, input as never) as never;
}

export const team = {
  "team/join": operation({
    summary: "Use a server's skills here, and tell it how they did.",
    role: "local",
    input: {
      server: required(nonEmpty(trimmedText), "Its URL."),
      token: optional(trimmedText, "Its token. Default: REPERTOIRE_TEAM_TOKEN."),
    },
    method: false,
    run: (workspace, { server, token }) => joinTeam(workspace, server, token),
  }),
  "team/leave": operation({
    summary: "Stop using the server.",
    role: "local",
    method: false,
    run: leaveTeam,
  }),
  "team/status": operation({
    summary: "Show the team, its workers, and what waits to be delivered.",
    role: "local",
    run: teamStatus,
  }),
  "team/sync": operation({
    summary: "Fetch the team's skills and deliver the waiting records now.",
    role: "local",
    input: { quick: flag("Trust the local copy, without reading it for edits.") },
    run: syncWithTeam,
  }),
  "team/push": operation({
    summary: "Send the skills of a folder or a git checkout to the team.",
    role: "local",
    input: { folder: path, force: flag("Replace versions that evolved meanwhile.") },
    run: (workspace, { folder, force }) =>
      pushToTeam(workspace, directCall(workspace), resolved(workspace, folder), force),
  }),
  "team/pull": operation({
    summary: "Write the team's skills as plain folders.",
    role: "local",
    input: { folder: path, force: flag("Replace skills that were edited there.") },
    run: (workspace, { folder, force }) =>
      pullFromTeam(workspace, directCall(workspace), resolved(workspace, folder), force),
  }),
  worker: operation({
    summary: "Run verification trials from the queue in PostgreSQL.",
    role: "local",
    input: { evaluator, concurrency, signal, onReady: v.optional(callback<NonNullable<WorkerOptions["onReady"]>>()) },
    flags: evaluatorFlag,
    method: "work(options)",
    run: work,
  }),
  backup: operation({
    summary: "Write every record and skill to one file.",
    role: "local",
    input: { file: path, force: flag("Replace the file.") },
    run: (workspace, { file, force }) => backUp(workspace, resolved(workspace, file), force),
  }),
  "restore-backup": operation({
    summary: "Fill an empty SQLite or PostgreSQL database from a backup.",
    role: "local",
    input: { file: path },
    run: (workspace, { file }) => restoreBackup(workspace, resolved(workspace, file)),
  }),
};
