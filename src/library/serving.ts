import type { Environment } from "../settings/environment.js";
import type { Skill, SkillProfile } from "./catalog.js";
import { readSkill } from "./read-skill.js";

/** The text that an agent gets for a skill. Calls with one `session` agree on which version serves. */
export function serveSkill(_environment: Environment, profile: SkillProfile, _session?: string): Skill {
  return readSkill(profile);
}
