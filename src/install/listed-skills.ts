import { readdirSync } from "node:fs";
import type { ListedSkill } from "../hosts/setup.js";
import type { Snapshot } from "../library/catalog.js";

/** The skills that the host lists and that routing can load in its place, each by the name that the host gives it. */
export function listedBy(host: string, snapshot: Snapshot): ListedSkill[] {
  const listed = new Map<string, ListedSkill>();
  for (const { path, scope, plugin } of snapshot.roots.filter(({ hosts }) => hosts.includes(host))) {
    for (const folder of readdirSync(path).sort()) {
      const name = plugin ? `${plugin}:${folder}` : folder;
      const skill = snapshot.find(name) ?? snapshot.find(folder);
      if (!skill || skill.manualOnly || listed.get(name)?.scope === "user") continue;
      listed.set(name, { name, description: skill.description, scope });
    }
  }
  return [...listed.values()];
}
