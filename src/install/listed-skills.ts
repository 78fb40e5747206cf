import { readdirSync } from "node:fs";
import type { SkillProfile, Snapshot } from "../library/catalog.js";

/** The user's skills that the host lists and that routing can load in its place, each by its folder's name. */
export function listedBy(host: string, snapshot: Snapshot): SkillProfile[] {
  const roots = snapshot.roots.filter(({ scope, hosts }) => scope === "user" && hosts.includes(host));
  return [...new Set(roots.flatMap(({ path }) => readdirSync(path).sort()))].flatMap((name) => {
    const skill = snapshot.find(name);
    return skill && !skill.manualOnly ? { ...skill, name } : [];
  });
}
