import { readdirSync, realpathSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import type { Environment } from "../base/settings/environment.js";
import { resolveTyped } from "../base/settings/home.js";
import { skillKey } from "../skill/skill.js";
import { claudeSetting } from "./claude-plugins.js";
import { hostFolders } from "./host-folders.js";
import { type HostSettings, itemsOf, stringsOf, tableOf } from "./host-settings.js";
import type { SkillRoot } from "./skill-root.js";

/**
 * The skills that the user switched off in any host: keys, or absolute folders. Settings that only shorten a host's
 * listing, such as `name-only`, switch nothing off.
 */
export function switchedOffSkills(
  environment: Environment,
  settings: HostSettings,
  roots: readonly SkillRoot[],
): Set<string> {
  const { project } = environment;
  const folders = hostFolders(environment);
  const overrides = Object.entries(claudeSetting(environment, settings, "skillOverrides"));
  const codex = [folders.codex, join(project, ".codex")]
    .flatMap((folder) =>
      itemsOf(tableOf(settings.read(join(folder, "config.toml"), /enabled["']?\s*=\s*false/).skills).config),
    )
    .map(tableOf)
    .filter(({ enabled }) => enabled === false);
  const names = [
    ...overrides.filter(([, mode]) => mode === "off" || mode === "user-invocable-only").map(([name]) => name),
    ...codex.flatMap(({ name }) => stringsOf(name)),
    ...[folders.gemini, join(project, ".gemini")].flatMap((folder) =>
      stringsOf(tableOf(settings.read(join(folder, "settings.json"), /"disabled"/).skills).disabled),
    ),
    ...["settings.json", "config.json"].flatMap((file) =>
      stringsOf(settings.read(join(folders.copilot, file), /"disabledSkills"/).disabledSkills),
    ),
    ...deniedInOpenCode([folders.opencode, project, join(project, ".opencode")], settings, roots),
  ];
  const paths = codex
    .flatMap(({ path }) => stringsOf(path))
    .map((path) => resolveTyped(folders.codex, path, environment.variables))
    .flatMap((path) => waysTo(/^skill\.md$/i.test(basename(path)) ? dirname(path) : path, roots));
  return new Set([...names.map(skillKey), ...paths]);
}

/** A skill is often linked into several hosts' folders, and the library knows it by only one of those paths. */
function waysTo(folder: string, roots: readonly SkillRoot[]): string[] {
  const real = (path: string): string => {
    try {
      return realpathSync.native(path);
    } catch {
      return path;
    }
  };
  const target = real(folder);
  const links = roots.map(({ path }) => join(path, basename(folder))).filter((path) => real(path) === target);
  return [folder, target, ...links];
}

/** OpenCode's rules are wildcard patterns, of which the last that matches wins. */
function deniedInOpenCode(folders: readonly string[], settings: HostSettings, roots: readonly SkillRoot[]): string[] {
  const rules = folders
    .flatMap((folder) => [join(folder, "opencode.json"), join(folder, "opencode.jsonc")])
    .flatMap((file) => Object.entries(tableOf(tableOf(settings.read(file, /"deny"/).permission).skill)));
  // Denying everything turns off one host's skill tool; it says nothing about any one skill.
  const denied = rules.filter(([pattern, action]) => action === "deny" && pattern !== "*").map(([pattern]) => pattern);
  const names = denied.some((pattern) => /[*?]/.test(pattern))
    ? [...denied, ...roots.filter(({ hosts }) => hosts.includes("opencode")).flatMap(({ path }) => namesIn(path))]
    : denied;
  return names.filter((name) => {
    const [pattern, action] = rules.findLast(([pattern]) => matches(pattern, name)) ?? [];
    return action === "deny" && pattern !== "*" && !/[*?]/.test(name);
  });
}

function namesIn(root: string): string[] {
  try {
    return readdirSync(root);
  } catch {
    // The scan reports a folder that cannot be read.
    return [];
  }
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
