import { basename } from "node:path";
import { hasKind, messageOf, RepertoireError } from "../../base/errors.js";
import type { Environment } from "../../base/settings/environment.js";
import type { TeamCall } from "../client/call-server.js";
import { readCheckout } from "./checkout.js";
import type { PushedSkill, Transfer } from "./receive-skills.js";
import { callsOf, toWire } from "./wire.js";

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
  const refuse = (skill: string, reason: string): void => void transfers.push({ skill, result: "refused", reason });
  for (const { path, severity, message } of diagnostics) {
    // Of two skills with one name only one is sent, which the pusher must hear.
    if (severity === "error" || message.includes("has the same name")) refuse(path, message);
  }
  if (paths.size + transfers.length === 0) throw new RepertoireError("invalid", `There is no skill in ${folder}.`);

  function* readable(): Generator<PushedSkill> {
    for (const [skill, path] of paths) {
      try {
        yield { name: basename(path), files: toWire(filesIn(path)), base: bases.get(skill) };
      } catch (error) {
        refuse(skill, messageOf(error));
      }
    }
  }

  const origin = commit && `commit ${commit}`;
  let done = 0;
  for (const skills of callsOf(readable(), SKILLS_PER_PUSH)) {
    try {
      transfers.push(...(await call<{ skills: Transfer[] }>("team/receive", { skills, force, origin })).skills);
    } catch (error) {
      if (!hasKind(error, "invalid")) throw error;
      for (const { name } of skills) refuse(name, error.message);
    }
    done += skills.length;
    environment.progress({ activity: "Pushing skills", done, total: paths.size });
  }
  return transfers;
}
