import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import type { Environment } from "../base/settings/environment.js";
import { fieldsOf } from "./fields.js";
import type { Host, SettingsFile } from "./host.js";
import type { HostFiles } from "./host-files.js";
import type { SkillRoot } from "./skill-root.js";

const SETTINGS_FILES = ["opencode.json", "opencode.jsonc"];
const WILDCARD = /[*?]/;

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
  setup: {
    files(environment) {
      const paths = SETTINGS_FILES.map((name) => join(folder(environment), name));
      const server: SettingsFile["server"] = {
        // Version 2 keeps servers one level down, and still reads those of version 1.
        under: [["mcp"], ["mcp", "servers"]],
        entry: (command, args) => ({ type: "local", command: [command, ...args] }),
      };
      return [{ path: paths.findLast((path) => existsSync(path)) ?? paths[0]!, server }];
    },
    nextStep: "Start a new session. Skills arrive when its model calls find_skills.",
  },
} as const satisfies Host;

/** Its rules are wildcard patterns, of which the last that matches wins. */
function switchedOff(environment: Environment, files: HostFiles, roots: readonly SkillRoot[]): string[] {
  const rules = [folder(environment), environment.project, join(environment.project, ".opencode")]
    .flatMap((top) => SETTINGS_FILES.map((name) => files.read(join(top, name), /"deny"/)))
    .flatMap(({ permission }) => Object.entries(fieldsOf(fieldsOf(permission).skill)));
  // Denying everything turns off one host's skill tool; it says nothing about any one skill.
  const denials = rules.filter(([pattern, action]) => action === "deny" && pattern !== "*");
  const patterns = denials.map(([pattern]) => pattern);
  const listed = patterns.some((pattern) => WILDCARD.test(pattern))
    ? roots.flatMap(({ path }) => files.namesIn(path))
    : [];
  return [...patterns, ...listed]
    .filter((name) => !WILDCARD.test(name))
    .filter((name) => denials.includes(rules.findLast(([pattern]) => matches(pattern, name))!));
}

/** Piece by piece, as a regular expression made from a project's pattern could take for ever. */
function matches(pattern: string, name: string): boolean {
  let ends = [0];
  for (const character of pattern.split("")) {
    const first = ends[0];
    if (first === undefined) return false;
    ends =
      character === "*"
        ? Array.from({ length: name.length - first + 1 }, (_, offset) => first + offset)
        : ends.filter((at) => at < name.length && (character === "?" || character === name[at])).map((at) => at + 1);
  }
  return ends.includes(name.length);
}
