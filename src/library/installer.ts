import { basename, dirname, join } from "node:path";
import { messageOf } from "../base/errors.js";
import { readJsonIfPresent } from "../base/files.js";
import type { Environment } from "../base/settings/environment.js";
import { skillKey } from "../skill/skill.js";
import type { SkillProfile } from "./catalog.js";

/** Who else writes this skill's folder, and would replace it on an update: a plugin, or the `skills` CLI. */
export function installerOf(environment: Environment, profile: SkillProfile): string | undefined {
  if (profile.root.scope === "plugin") return `the plugin ${profile.root.plugin ?? basename(profile.root.path)}`;
  const names = [profile.key, skillKey(basename(profile.path))];
  for (const lock of lockFiles(environment, profile)) {
    try {
      const { skills = {} } = (readJsonIfPresent(lock) ?? {}) as { skills?: Record<string, unknown> };
      if (Object.keys(skills).some((name) => names.includes(skillKey(name)))) return `the skills CLI (${lock})`;
    } catch (error) {
      environment.notice(messageOf(error));
    }
  }
  return undefined;
}

/** That CLI installs to `<base>/skills/<name>` or `<base>/.<host>/skills/<name>`, and keeps its lock by the base. */
function lockFiles({ userHome, variables }: Environment, { path, root }: SkillProfile): string[] {
  const above = dirname(dirname(path));
  const bases = [above, dirname(above)];
  const state = variables.XDG_STATE_HOME;
  const global = join(state ? join(state, "skills") : join(userHome, ".agents"), ".skill-lock.json");
  const isGlobal = root.scope === "user" || dirname(above) === userHome;
  return [...bases.map((base) => join(base, "skills-lock.json")), ...(isGlobal ? [global] : [])];
}
