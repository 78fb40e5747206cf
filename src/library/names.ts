import { skillKey } from "../skill/skill.js";
import type { SkillProfile, Snapshot } from "./catalog.js";

/** The key that a skill's records are kept under, also once it has left the library. */
export const recordKey = (snapshot: Snapshot, name: string): string => snapshot.find(name)?.key ?? skillKey(name);

/** The profiles of those skills that the library has. */
export function profilesOf(snapshot: Snapshot, skills: readonly { readonly name: string }[]): SkillProfile[] {
  return skills.flatMap(({ name }) => snapshot.find(name) ?? []);
}
