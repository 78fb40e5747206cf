import { existsSync, readFileSync, statSync } from "node:fs";
import { basename, dirname, join, relative, resolve, sep } from "node:path";
import { crc32 } from "node:zlib";
import { tryOr } from "../base/errors.js";
import { readJsonIfIntact, writeAtomically } from "../base/files.js";
import { realFolder } from "../base/paths.js";
import type { Environment } from "../base/settings/environment.js";

// This runs in front of prompts, so it reads git's files and starts no process. It writes nothing into a project.

/** A repository with all its worktrees or, outside any, one folder. */
export interface Project {
  /** The top of the checkout that was asked about. */
  readonly top: string;
  /** The same for every worktree: the main one's top, without links. */
  readonly path: string;
  readonly gitFolder?: string;
}

/** What the home remembers of a project, to know it again. */
interface KnownProject {
  readonly id: string;
  readonly path: string;
  /** Its inode and time of birth, which outlast a move on one disk. */
  readonly inode: string;
  /** A checksum of what outlasts a move to another disk. Empty if there is no such thing. */
  readonly origin: string;
}

const checksum = (text: string): string => crc32(text).toString(16).padStart(8, "0");
const textIn = (file: string): string => tryOr(() => readFileSync(file, "utf8").trim(), "");

export function projectOf({ userHome }: Environment, folder: string): Project {
  // A repository of dotfiles does not make one project of all that lies in the user's home.
  for (let top = folder; top !== userHome && dirname(top) !== top; top = dirname(top)) {
    const entry = join(top, ".git");
    if (!existsSync(entry)) continue;
    const own = resolve(top, /^gitdir: (.+)/.exec(textIn(entry))?.[1] ?? ".git");
    const gitFolder = realFolder(resolve(own, textIn(join(own, "commondir"))));
    return { top, gitFolder, path: basename(gitFolder) === ".git" ? dirname(gitFolder) : gitFolder };
  }
  return { top: folder, path: realFolder(folder) };
}

/** What follows the name in the keys of the skills that this folder of a project has. */
export function projectSuffix(environment: Environment, folder: string): string {
  const project = projectOf(environment, folder);
  const part = relative(project.top, folder).replaceAll(sep, "/");
  return `@project-${idOf(environment, project)}${part && `-${checksum(part)}`}`;
}

function idOf(environment: Environment, { path, gitFolder }: Project): string {
  const file = join(environment.home, "projects.json");
  const known = (readJsonIfIntact(file) as { projects?: KnownProject[] } | undefined)?.projects ?? [];
  const stats = statSync(gitFolder ?? path, { bigint: true, throwIfNoEntry: false });
  const inode = stats ? `${stats.ino}-${stats.birthtimeNs}` : path;
  const origin = originOf(gitFolder);
  const hasLeft = (other: KnownProject): boolean => originOf(projectOf(environment, other.path).gitFolder) !== origin;
  const same =
    known.find((other) => other.inode === inode) ??
    known.find((other) => other.path === path && (!other.origin || other.origin === origin)) ??
    known.find((other) => origin && other.origin === origin && hasLeft(other));
  if (same?.path === path && same.inode === inode && same.origin === origin) return same.id;

  // Made from the path, so that two processes agree, as does a home that has lost this file.
  let id = same?.id ?? checksum(path);
  while (!same && known.some((other) => other.id === id)) id = checksum(id);
  const projects = [...known.filter((other) => other !== same), { id, path, inode, origin }];
  tryOr(() => writeAtomically(file, JSON.stringify({ format: 1, projects })), undefined);
  return id;
}

/** The first remote or, without one, the time of a file that git writes only when it makes a repository. */
function originOf(gitFolder: string | undefined): string {
  if (!gitFolder) return "";
  const remote = /^\s*url\s*=\s*(.+)/m.exec(textIn(join(gitFolder, "config")))?.[1];
  const origin = remote ?? tryOr(() => String(statSync(join(gitFolder, "description")).mtimeMs), "");
  return origin && checksum(origin);
}
