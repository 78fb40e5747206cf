import { chmodSync, existsSync, readdirSync } from "node:fs";
import { z } from "zod";
import { messageOf, RepertoireError } from "../../base/errors.js";
import { resolveTyped } from "../../base/settings/home.js";
import { liveWorkers } from "../../evolve/trials/queue.js";
import { finishChanges } from "../../library/changes.js";
import { type Membership, membershipOf, outboxOf } from "../../library/team/membership.js";
import { mirroredMark } from "../../library/team/mirror.js";
import { waitingIn } from "../../records/journal.js";
import { serverCall, type TeamCall } from "../../team/client/call-server.js";
import { copySkills } from "../../team/client/copy-skills.js";
import { deliverRecords } from "../../team/client/deliver.js";
import { pullSkills } from "../../team/exchange/pull.js";
import { pushSkills } from "../../team/exchange/push.js";
import type { Workspace } from "../../workspace/workspace.js";
import { defineOperation, type Operation, perform } from "../operation.js";
import { changeSetting } from "../settings/operations.js";
import { exchangeOperations } from "./exchange.js";

export type TeamStatus = Readonly<
  | { kind: "none" }
  | { kind: "database"; skills: number; workers: readonly { host: string; concurrency: number; running: number }[] }
  | { kind: "server"; server: string; skills: number; waiting: number; name?: string; role?: string; problem?: string }
>;

function mirrorOf(workspace: Workspace): Membership {
  const mirror = membershipOf(workspace);
  if (mirror) return mirror;
  throw new RepertoireError(
    "invalid",
    "There is no team here. Run `repertoire team join URL`, or set REPERTOIRE_DATABASE and name no skills folder.",
  );
}

/** With the database at hand, the operations that a server would run are run here. */
function callTeam(workspace: Workspace): TeamCall {
  if (mirrorOf(workspace).kind === "team") return serverCall(workspace.settings);
  const operations: readonly Operation[] = exchangeOperations;
  return (name, input = {}) => perform(workspace, operations.find((each) => each.name === name)!, input) as never;
}

const transfer = z.object({ folder: z.string().min(1), force: z.boolean().optional() });
const resolved = ({ cwd, variables }: Workspace, path: string): string => resolveTyped(cwd, path, variables);

export const push = defineOperation({
  name: "team/push",
  summary: "Send the skills of a folder or a git checkout to the team.",
  role: "local",
  input: transfer,
  async run(workspace, { folder, force }) {
    const [mirror, call] = [mirrorOf(workspace), callTeam(workspace)];
    const skills = await pushSkills(workspace, call, resolved(workspace, folder), force);
    // The pusher's next prompt must find them. A machine that only pushes has no copy to keep.
    if (mirror.kind === "team" && mirroredMark(mirror) !== undefined) {
      await copySkills(workspace, mirror, call, {}).catch((error: unknown) => workspace.notice(messageOf(error)));
      workspace.catalog.invalidate();
    }
    return { skills };
  },
});

export const pull = defineOperation({
  name: "team/pull",
  summary: "Write the team's skills as plain folders.",
  role: "local",
  input: transfer,
  run: async (workspace, { folder, force }) => ({
    skills: await pullSkills(workspace, callTeam(workspace), resolved(workspace, folder), force),
  }),
});

export const sync = defineOperation({
  name: "team/sync",
  summary: "Fetch the team's skills and deliver the waiting records now.",
  role: "local",
  input: z.object({ quick: z.boolean().optional() }),
  async run(workspace, { quick }): Promise<{ skills: number; delivered: number }> {
    const mirror = mirrorOf(workspace);
    const call = callTeam(workspace);
    if (mirror.kind === "team") await copySkills(workspace, mirror, call, { thorough: !quick });
    await finishChanges(workspace, { thorough: !quick });
    const delivered = mirror.kind === "team" ? await deliverRecords(workspace, call) : 0;
    return { skills: countSkills(mirror), delivered };
  },
});

const countSkills = ({ skills }: Membership): number => (existsSync(skills) ? readdirSync(skills).length : 0);

export const join = defineOperation({
  name: "team/join",
  summary: "Point this home at a team server, once it has accepted the token.",
  role: "local",
  input: z.object({ server: z.string().trim().min(1), token: z.string().trim().optional() }),
  async run(given, { server, token = given.settings.teamToken }): Promise<TeamStatus> {
    const workspace = { ...given, settings: { ...given.settings, teamServer: server, teamToken: token } };
    const mirror = mirrorOf(workspace);
    if (mirror.kind === "shared") throw new RepertoireError("conflict", "This home already uses a team's database.");
    const call = serverCall(workspace.settings);
    await call("whoami");
    if (/^http:\/\/(?!localhost\b|127\.|\[::1\])/.test(server)) {
      workspace.notice("Over http:// the token and the records travel unencrypted.");
    }
    // What was recorded before joining stays here.
    if (waitingIn(given.home).length > 0) await given.store();
    await copySkills(workspace, mirror, call, { thorough: true });
    chmodSync(changeSetting(workspace.home, "teamServer", server).file, 0o600);
    changeSetting(workspace.home, "teamToken", token);
    return status.run(workspace, {});
  },
});

export const leave = defineOperation({
  name: "team/leave",
  summary: "Stop using the team server.",
  role: "local",
  input: z.object({}),
  async run(workspace): Promise<{ server: string }> {
    for (const name of ["teamServer", "teamToken"]) changeSetting(workspace.home, name, undefined);
    return { server: workspace.settings.teamServer };
  },
});

export const status = defineOperation({
  name: "team/status",
  summary: "Tell which team this home belongs to, and how that stands.",
  role: "local",
  input: z.object({}),
  async run(workspace): Promise<TeamStatus> {
    const mirror = membershipOf(workspace);
    if (!mirror) return { kind: "none" };
    if (mirror.kind === "shared") {
      await finishChanges(workspace);
      const workers = (await liveWorkers(await workspace.store(), workspace)).map(({ host, concurrency, running }) => ({
        host,
        concurrency,
        running: JSON.parse(running).length,
      }));
      return { kind: "database", skills: countSkills(mirror), workers };
    }
    const caller = await callTeam(workspace)<{ name: string; role: string }>("whoami").catch((error: Error) => ({
      problem: error.message,
    }));
    const waiting = waitingIn(outboxOf(workspace)).length + waitingIn(workspace.home).length;
    return { kind: "server", server: workspace.settings.teamServer, skills: countSkills(mirror), waiting, ...caller };
  },
});

export const memberOperations = [push, pull, sync, join, leave, status];
