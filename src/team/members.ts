import { chmodSync, existsSync, readdirSync } from "node:fs";
import { conflict, invalid, textOf } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import { changeSetting } from "../base/settings/change-settings.js";
import { liveWorkers } from "../evolve/trials/queue.js";
import { finishChanges } from "../library/changes.js";
import { type Membership, membershipOf, outboxOf } from "../library/team/membership.js";
import { mirroredStamp } from "../library/team/mirror.js";
import { waitingIn } from "../records/journal.js";
import type { Workspace } from "../workspace/workspace.js";
import { serverCall, type TeamCall } from "./client/call-server.js";
import { copySkills, deliverRecords } from "./client/sync.js";
import type { Transfer } from "./exchange/receive.js";
import { pullSkills, pushSkills } from "./exchange/transfer.js";
import { messages } from "./messages.js";

export type TeamStatus = Readonly<
  | { kind: "none" }
  | { kind: "database"; skills: number; workers: readonly { host: string; concurrency: number; running: number }[] }
  | { kind: "server"; server: string; skills: number; waiting: number; name?: string; role?: string; problem?: Text }
>;

function requireTeam(workspace: Workspace): Membership {
  const mirror = membershipOf(workspace);
  if (mirror) return mirror;
  throw invalid(messages.noTeam());
}

/** `direct` runs the server's operations in this process, for a home that has the team's database. */
function callTeam(workspace: Workspace, direct: TeamCall): TeamCall {
  return requireTeam(workspace).kind === "team" ? serverCall(workspace.settings) : direct;
}

const countSkills = ({ skills }: Membership): number => (existsSync(skills) ? readdirSync(skills).length : 0);

export async function pushToTeam(
  workspace: Workspace,
  direct: TeamCall,
  folder: string,
  force?: boolean,
): Promise<{ skills: Transfer[] }> {
  const [mirror, call] = [requireTeam(workspace), callTeam(workspace, direct)];
  const skills = await pushSkills(workspace, call, folder, force);
  // The pusher's next prompt must find them. A machine that only pushes has no copy to keep.
  if (mirror.kind === "team" && mirroredStamp(mirror) !== undefined) {
    await copySkills(workspace, mirror, call, {}).catch((error: unknown) => workspace.notice(textOf(error)));
    workspace.catalog.invalidate();
  }
  return { skills };
}

export async function pullFromTeam(
  workspace: Workspace,
  direct: TeamCall,
  folder: string,
  force?: boolean,
): Promise<{ skills: Transfer[] }> {
  return { skills: await pullSkills(workspace, callTeam(workspace, direct), folder, force) };
}

export async function syncWithTeam(
  workspace: Workspace,
  { quick = false },
): Promise<{ skills: number; delivered: number }> {
  const mirror = requireTeam(workspace);
  const call = mirror.kind === "team" && serverCall(workspace.settings);
  if (call) await copySkills(workspace, mirror, call, { thorough: !quick });
  await finishChanges(workspace, { thorough: !quick });
  const delivered = call ? await deliverRecords(workspace, call) : 0;
  return { skills: countSkills(mirror), delivered };
}

/** Saves the server and the token in the settings, once the server has accepted the token. */
export async function joinTeam(
  given: Workspace,
  server: string,
  token = given.settings.teamToken,
): Promise<TeamStatus & { sends: Workspace["settings"]["teamRecords"] }> {
  const workspace = { ...given, settings: { ...given.settings, teamServer: server, teamToken: token } };
  const mirror = requireTeam(workspace);
  if (mirror.kind === "shared") throw conflict(messages.hasDatabase());
  const call = serverCall(workspace.settings);
  await call("whoami");
  if (/^http:\/\/(?!localhost\b|127\.|\[::1\])/.test(server)) {
    workspace.notice(messages.unencrypted());
  }
  // What was recorded before joining stays here.
  if (waitingIn(given.home).length > 0) await given.store();
  await copySkills(workspace, mirror, call, { thorough: true });
  chmodSync(changeSetting(workspace.home, "teamServer", server).file, 0o600);
  changeSetting(workspace.home, "teamToken", token);
  return { ...(await teamStatus(workspace)), sends: workspace.settings.teamRecords };
}

export function leaveTeam({ home, settings }: Workspace): { server: string } {
  for (const name of ["teamServer", "teamToken"]) changeSetting(home, name, undefined);
  return { server: settings.teamServer };
}

export async function teamStatus(workspace: Workspace): Promise<TeamStatus> {
  const mirror = membershipOf(workspace);
  if (!mirror) return { kind: "none" };
  if (mirror.kind === "shared") {
    await finishChanges(workspace);
    const workers = (await liveWorkers(await workspace.store(), workspace)).map(({ host, concurrency, running }) => ({
      host,
      concurrency,
      running: running.length,
    }));
    return { kind: "database", skills: countSkills(mirror), workers };
  }
  const call = serverCall(workspace.settings);
  const caller = await call<{ name: string; role: string }>("whoami").catch(({ message }) => ({ problem: message }));
  const waiting = waitingIn(outboxOf(workspace)).length + waitingIn(workspace.home).length;
  return { kind: "server", server: workspace.settings.teamServer, skills: countSkills(mirror), waiting, ...caller };
}
