import { join, resolve } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import { type Fields, fieldsOf } from "../fields.js";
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
  skillTool: {
    name: "skill",
    inputs: ["name"],
    nameOf: ({ name }) => name,
    isOff: (environment, files) =>
      settingsOf(environment, files).some(
        ({ tools, permission }) =>
          fieldsOf(tools).skill === false ||
          [fieldsOf(permission).skill, fieldsOf(fieldsOf(permission).skill)["*"]].includes("deny"),
      ),
  },
  // Our plugin sends these. It cannot add context on an event that OpenCode only announces.
  hooks: {
    events: {
      "chat.message": "prompt",
      "tool.execute.after": "after-tool",
      "tool.error": "tool-failed",
      "session.compacted": "compacting",
      "session.idle": "stop",
    },
    addsContextOn: ["prompt"],
    cap: { limit: Number.POSITIVE_INFINITY, measure: (text) => text.length },
  },
} as const satisfies Host;

/** The user's, then the project's. */
function settingsOf(environment: Environment, files: HostFiles): Fields[] {
  const tops = [folder(environment), environment.project, join(environment.project, ".opencode")];
  return tops.flatMap((top) => SETTINGS_FILES.map((name) => files.read(join(top, name), /"skill"/)));
}

/** Its rules are wildcard patterns, of which the last that matches wins. */
function switchedOff(environment: Environment, files: HostFiles, roots: readonly SkillRoot[]): string[] {
  const rules = settingsOf(environment, files).flatMap(({ permission }) =>
    Object.entries(fieldsOf(fieldsOf(permission).skill)),
  );
  // Denying everything turns off one host's skill tool; it says nothing about any one skill.
  const denials = rules.filter(([pattern, action]) => action === "deny" && pattern !== "*");
  const patterns = denials.map(([pattern]) => pattern);
  return namesMatching(patterns, files, roots).filter((name) =>
    denials.includes(rules.findLast(([pattern]) => matchesWildcard(pattern, name))!),
  );
}
