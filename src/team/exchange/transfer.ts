import { existsSync, mkdirSync, statSync } from "node:fs";
import { basename, join } from "node:path";
import { batchesOf } from "../../base/collections.js";
import { hasKind, invalid, textOf } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { realFolder } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import { folderNameFor, SKILLS_PER_READ, type SkillVersion } from "../../library/team/mirror.js";
import { versionOrNull } from "../../library/versions.js";
import { writeFolder } from "../../library/write-folder.js";
import { type TeamCall, teamSkills } from "../client/call-server.js";
import { messages } from "../messages.js";
import { type Checkout, readCheckout, writeBases } from "./checkout.js";
import type { PushedSkill, Transfer } from "./receive.js";
import { callsOf, toWire, transferFromWire, type WireTransfer } from "./wire.js";

const SKILLS_PER_PUSH = 200;

/** Sends the skills of a folder or a git checkout to the team. It writes nothing in the folder. */
export async function pushSkills(
  environment: Environment,
  call: TeamCall,
  folder: string,
  force = false,
): Promise<Transfer[]> {
  const { paths, bases, diagnostics, commit, filesIn } = await readCheckout(environment, folder);
  const transfers: Transfer[] = [];
  const refuse = (skill: string, reason: Text): void => void transfers.push({ skill, result: "refused", reason });
  for (const { path, severity, message, shadowedBy } of diagnostics) {
    // Of two skills with one name only one is sent, which the pusher must hear.
    if (severity === "error" || shadowedBy) refuse(path, message);
  }
  if (paths.size + transfers.length === 0) throw invalid(messages.noSkills({ path: folder }));

  function* readable(): Generator<PushedSkill> {
    for (const [skill, path] of paths) {
      try {
        yield { name: basename(path), files: toWire(filesIn(path)), base: bases.get(skill) };
      } catch (error) {
        refuse(skill, textOf(error));
      }
    }
  }

  const origin = commit && `commit ${commit}`;
  let done = 0;
  for (const skills of callsOf(readable(), SKILLS_PER_PUSH)) {
    try {
      const answer = await call<{ skills: WireTransfer[] }>("team/receive", { skills, force, origin });
      transfers.push(...answer.skills.map(transferFromWire));
    } catch (error) {
      if (!hasKind(error, "invalid")) throw error;
      for (const { name } of skills) refuse(name, error.text);
    }
    done += skills.length;
    environment.progress({ activity: messages.pushing(), done, total: paths.size });
  }
  return transfers;
}

/** Writes the team's skills as plain folders. One that was edited there is left as it is, unless `force`. */
export async function pullSkills(
  environment: Environment,
  call: TeamCall,
  folder: string,
  force = false,
): Promise<Transfer[]> {
  if (existsSync(folder) && !statSync(folder).isDirectory()) {
    throw invalid(messages.isFile({ path: folder }));
  }
  const source = teamSkills(call);
  const { skills } = await source.list();
  mkdirSync(folder, { recursive: true });
  const checkout = await readCheckout(environment, folder);
  const bases = new Map(checkout.bases);
  const transfers: Transfer[] = [];
  const wanted: SkillVersion[] = [];
  for (const { skill, version } of skills) {
    const present = presentVersion(checkout, skill);
    if (present === version) {
      bases.set(skill, version);
      transfers.push({ skill, result: "unchanged" });
    } else if (force || present === null || present === bases.get(skill)) wanted.push({ skill, version });
    else {
      const reason = messages.editedHere();
      transfers.push({ skill, result: "refused", reason });
    }
  }

  try {
    for (const batch of batchesOf(wanted, SKILLS_PER_READ)) {
      const contents = await source.read(batch);
      for (const [index, { skill, version }] of batch.entries()) {
        const path = pathOf(checkout, skill);
        const before = checkout.filesIn(path);
        writeFolder(environment.home, realFolder(path), before, contents[index]!);
        bases.set(skill, version);
        transfers.push({ skill, result: before.length > 0 ? "updated" : "added" });
      }
    }
    const served = new Set(skills.map(({ skill }) => skill));
    for (const [skill, base] of bases) {
      if (served.has(skill) || presentVersion(checkout, skill) !== base) continue;
      const path = pathOf(checkout, skill);
      writeFolder(environment.home, realFolder(path), checkout.filesIn(path), []);
      bases.delete(skill);
      transfers.push({ skill, result: "removed" });
    }
  } finally {
    writeBases(folder, bases);
  }
  return transfers;
}

const pathOf = ({ folder, paths }: Checkout, skill: string): string =>
  paths.get(skill) ?? join(folder, folderNameFor(skill));

const presentVersion = (checkout: Checkout, skill: string): string | null =>
  versionOrNull(checkout.filesIn(pathOf(checkout, skill)));
