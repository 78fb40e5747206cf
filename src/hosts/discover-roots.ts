import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../base/errors.js";
import type { Environment } from "../base/settings/environment.js";
import { CLAUDE_MANAGED_FOLDER, pluginRoots } from "./claude-plugins.js";
import { extensionRoots } from "./gemini-extensions.js";
import { hostFolders } from "./host-folders.js";
import { HostSettings, statIfPresent } from "./host-settings.js";
import type { Discovery, SkillRoot } from "./skill-root.js";
import { switchedOffSkills } from "./switched-off.js";

/** The hosts that read `<folder>/skills` in a project. The shared folder leads: installers keep the real files there. */
const READERS = {
  ".agents": ["codex", "gemini", "cursor", "opencode", "copilot"],
  ".claude": ["claude", "cursor", "opencode", "copilot"],
  ".codex": ["codex", "cursor"],
  ".gemini": ["gemini"],
  ".cursor": ["cursor"],
  ".opencode": ["opencode"],
  ".github": ["copilot"],
} as const;

type Place = readonly [folder: string, hosts: readonly string[]];

/** The folders in which hosts keep skills. It runs in front of every prompt, so it reads little and imports less. */
export function discoverRoots(environment: Environment): Discovery {
  const settings = new HostSettings();
  const personal = [...userRoots(environment), ...machineRoots()];
  // Where the project is the user's home, its folders are still the user's own.
  const local = projectRoots(environment).filter((root) => personal.every(({ path }) => path !== root.path));
  const installed = [...pluginRoots(environment, settings), ...extensionRoots(environment, settings)];
  const seen = new Set<string>();
  const roots = [...local, ...personal, ...installed].filter(({ path }) => {
    if (seen.has(path)) return false;
    seen.add(path);
    try {
      return statIfPresent(path)?.isDirectory();
    } catch (error) {
      settings.problems.push({ path, message: `The folder cannot be read: ${messageOf(error)}` });
      return false;
    }
  });
  return { roots, switchedOff: switchedOffSkills(environment, settings, roots), problems: settings.problems };
}

/** From the working folder up to the top of its repository, nearest first. */
function projectRoots({ cwd, project }: Environment): SkillRoot[] {
  const roots: SkillRoot[] = [];
  for (let folder = cwd; ; folder = dirname(folder)) {
    for (const [name, hosts] of Object.entries(READERS)) {
      roots.push({ path: join(folder, name, "skills"), scope: "project", hosts });
    }
    if (folder === project || dirname(folder) === folder) return roots;
  }
}

/** The first of the roots that is the user's to write in, or else a folder that one of their hosts reads. */
export function ownSkillsFolder(environment: Environment, roots: readonly SkillRoot[]): string {
  const managed = machineRoots().map(({ path }) => path);
  const own = roots.find(({ scope, path }) => scope !== "plugin" && scope !== "team" && !managed.includes(path));
  const [shared, ...others] = userRoots(environment);
  return (own ?? others.find(({ path }) => existsSync(dirname(path))) ?? shared!).path;
}

const rootIn = ([folder, hosts]: Place): SkillRoot => ({ path: join(folder, "skills"), scope: "user", hosts });

function userRoots(environment: Environment): SkillRoot[] {
  const folders = hostFolders(environment);
  const places: Place[] = [
    [join(environment.userHome, ".agents"), READERS[".agents"]],
    [folders.claude, ["claude", "cursor", "opencode"]],
    [folders.codex, READERS[".codex"]],
    [folders.gemini, ["gemini"]],
    [folders.cursor, ["cursor"]],
    [folders.opencode, ["opencode"]],
    [folders.copilot, ["copilot"]],
  ];
  return places.map(rootIn);
}

function machineRoots(): SkillRoot[] {
  const places: Place[] = [[join(CLAUDE_MANAGED_FOLDER, ".claude"), ["claude"]]];
  if (process.platform !== "win32") places.push(["/etc/codex", ["codex"]]);
  return places.map(rootIn);
}
