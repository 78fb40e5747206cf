import { join, resolve } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import { fieldsOf } from "../fields.js";
import type { Host } from "../host.js";
import type { HostFiles } from "../host-files.js";
import type { SkillRoot } from "../skill-root.js";
import { matchesWildcard, namesMatching } from "../wildcards.js";

export const SETTINGS_FILES = ["opencode.json", "opencode.jsonc"];

const folder = ({ userHome, variables }: Environment): string =>
  resolve(variables.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode");

export const opencode = {
  name: "opencode",
  title: "OpenCode",
  folder,
  projectFolder: ".opencode",
  variables: ["XDG_CONFIG_HOME"],
  readsSharedFolder: true,
  setUpFiles: [".opencode", ...SETTINGS_FILES],
  switchedOff,
} as const satisfies Host;

/** Its rules are wildcard patterns, of which the last that matches wins. */
function switchedOff(environment: Environment, files: HostFiles, roots: readonly SkillRoot[]): string[] {
  const rules = [folder(environment), environment.project, join(environment.project, ".opencode")]
    .flatMap((top) => SETTINGS_FILES.map((name) => files.read(join(top, name), /"deny"/)))
    .flatMap(({ permission }) => Object.entries(fieldsOf(fieldsOf(permission).skill)));
  // Denying everything turns off one host's skill tool; it says nothing about any one skill.
  const denials = rules.filter(([pattern, action]) => action === "deny" && pattern !== "*");
  const patterns = denials.map(([pattern]) => pattern);
  return namesMatching(patterns, files, roots).filter((name) =>
    denials.includes(rules.findLast(([pattern]) => matchesWildcard(pattern, name))!),
  );
}
