import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join } from "node:path";
import { isInside, realFolder } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";
import { skillKey } from "../skill/skill.js";
import type { Host } from "./host.js";
import { HostFiles } from "./host-files.js";
import { findParts, knownParts } from "./project-parts.js";
import { hosts, hostsWith } from "./registry.js";
import { withShippedSkills } from "./shipped-skills.js";
import type { Discovery, SkillRoot } from "./skill-root.js";

/** The folder that hosts share. It comes first, as installers keep the real files there. */
const SHARED_FOLDER = ".agents";

/** The folders in which hosts keep skills. It runs in front of every prompt, so it reads little and imports less. */
export function discoverRoots(environment: Environment): Discovery {
  const files = new HostFiles();
  const personal = personalRoots(environment);
  // Where the project is the user's home, its folders are still the user's own.
  const local = projectRoots(environment).filter((root) => personal.every(({ path }) => path !== root.path));
  const installed = hostsWith("plugins").flatMap(({ name, plugins }) =>
    plugins(environment, files).map((plugin): SkillRoot => ({ ...plugin, scope: "plugin", hosts: [name] })),
  );
  const seen = new Set<string>();
  const own = [...personal, ...withShippedSkills(environment, installed)];
  const ordered = environment.trusted ? [...local, ...own] : [...own, ...local];
  const roots = [...ordered, ...nestedRoots(environment)].filter(
    ({ path }) => !seen.has(path) && seen.add(path) && files.isFolder(path),
  );
  const off = hostsWith("switchedOff").flatMap(({ name, switchedOff }) => {
    const ownRoots = roots.filter((root) => root.hosts.includes(name));
    return switchedOff(environment, files, ownRoots);
  });
  const switchedOff = new Set(off.flatMap((skill) => (isAbsolute(skill) ? pathsTo(skill, roots) : skillKey(skill))));
  return { roots, switchedOff, problems: files.problems };
}

/** Looks for skill folders above these files of the project. True if `discoverRoots` will now give more. */
export function discoverNear(environment: Environment, files: readonly string[]): boolean {
  if (environment.settings.skills.length > 0) return false;
  return findParts(environment, files, (top) => rootsUnder(top).some(({ path }) => existsSync(path)));
}

/** The folder of a project whose skills include this path, if any does. */
export function projectFolderHolding(environment: Environment, path: string): string | undefined {
  const real = realFolder(path);
  if (personalRoots(environment).some((root) => isInside(realFolder(root.path), real))) return undefined;
  for (let top = dirname(path); dirname(top) !== top; top = dirname(top)) {
    if (rootsUnder(top).some((root) => isInside(root.path, path))) return top;
  }
  return undefined;
}

/** The first of the roots that is the user's to write in, a project's before all, or else a folder that one of their hosts reads. */
export function ownSkillsFolder(environment: Environment, roots: readonly SkillRoot[]): string {
  const managed = machineRoots().map(({ path }) => path);
  const own = [...roots.filter(({ scope }) => scope === "project"), ...roots].find(
    ({ scope, path, part }) => scope !== "plugin" && scope !== "team" && !part && !managed.includes(path),
  );
  const [shared, ...others] = userRoots(environment);
  return (own ?? others.find(({ path }) => existsSync(dirname(path))) ?? shared!).path;
}

/** From the working folder up to the top of its repository, nearest first. */
function projectRoots({ cwd, project }: Environment): SkillRoot[] {
  const roots: SkillRoot[] = [];
  for (let top = cwd; ; top = dirname(top)) {
    roots.push(...rootsUnder(top));
    if (top === project || dirname(top) === top) return roots;
  }
}

/** No host can be counted on to know these: most read only the folders above the one that they started in. */
const nestedRoots = (environment: Environment): SkillRoot[] =>
  knownParts(environment).flatMap((part) =>
    rootsUnder(join(environment.project, part)).map((root) => ({ ...root, part, hosts: [] })),
  );

const rootsUnder = (top: string): SkillRoot[] =>
  rootsOf("project", top, ({ projectFolder }) => join(top, projectFolder));

const personalRoots = (environment: Environment): SkillRoot[] => [...userRoots(environment), ...machineRoots()];

const userRoots = (environment: Environment): SkillRoot[] =>
  rootsOf("user", environment.userHome, (host) => host.folder(environment));

const machineRoots = (): SkillRoot[] =>
  hostsWith("machineFolder").map((host) => rootIn(host.machineFolder, "user", [host]));

/** The shared folder under `top`, then each host's own. */
function rootsOf(scope: "project" | "user", top: string, folderOf: (host: Host) => string): SkillRoot[] {
  const sharing = hosts.filter(({ readsSharedFolder }) => readsSharedFolder);
  const readersOf = (owner: Host): Host[] =>
    hosts.filter((host) => host === owner || host.alsoReads?.[scope]?.some(({ name }) => name === owner.name));
  return [
    rootIn(join(top, SHARED_FOLDER), scope, sharing),
    ...hosts.map((host) => rootIn(folderOf(host), scope, readersOf(host))),
  ];
}

function rootIn(folder: string, scope: SkillRoot["scope"], readers: readonly Host[]): SkillRoot {
  return { path: join(folder, "skills"), scope, hosts: readers.map(({ name }) => name) };
}

/** A skill is often linked into several hosts' folders, and the library knows it by only one of those paths. */
function pathsTo(folder: string, roots: readonly SkillRoot[]): string[] {
  const real = (path: string): string => (existsSync(path) ? realpathSync.native(path) : path);
  const target = real(folder);
  const links = roots.map(({ path }) => join(path, basename(folder))).filter((path) => real(path) === target);
  return [folder, target, ...links];
}
