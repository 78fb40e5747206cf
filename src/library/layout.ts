import { chmodSync, lstatSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { dirname, join, posix, relative, resolve } from "node:path";
import { tryOr } from "../base/errors.js";
import { readBytesIfPresent, rename } from "../base/files.js";
import { isInside } from "../base/paths.js";
import type { SkillFile } from "./skill-files.js";

/** What a version leaves out of a folder's files and subfolders, by their paths in it. */
export type Attributes = Readonly<Record<string, { readonly mode: number; readonly link?: string }>>;

/** How a skill lay on the disk, so that what a change removes can come back as it was. */
export interface Layout {
  /** For a project's skill, the top of its checkout. */
  readonly project?: string;
  readonly attributes: Attributes;
  /** By each copy's folder. */
  readonly copies: Readonly<Record<string, Attributes>>;
}

/** Those of `files` and the folders above them. `earlier` ones are kept for the paths that are gone. */
export function readAttributes(folder: string, files: readonly SkillFile[], earlier: Attributes = {}): Attributes {
  const upwards = (path: string): string[] => (path === "." ? [path] : [path, ...upwards(posix.dirname(path))]);
  const attributes = { ...earlier };
  for (const path of new Set([...Object.keys(earlier), ...files.flatMap(({ path }) => upwards(path))])) {
    const file = join(folder, path);
    const stats = tryOr(() => statSync(file), undefined);
    const link = stats && lstatSync(file).isSymbolicLink() ? readlinkSync(file) : undefined;
    if (stats) attributes[path] = { mode: stats.mode & 0o7777, link };
  }
  return attributes;
}

/** Gives subfolders their modes, and turns a file back into a link if that still leads to the same bytes. */
export function applyAttributes(folder: string, files: readonly SkillFile[], attributes: Attributes): void {
  const contents = new Map(files.map(({ path, content }) => [path, content]));
  for (const [path, { mode, link }] of Object.entries(attributes)) {
    const file = join(folder, path);
    const stats = isInside(folder, file) ? lstatSync(file, { throwIfNoEntry: false }) : undefined;
    if (stats?.isDirectory() && (stats.mode & 0o7777) !== mode) chmodSync(file, mode);
    const target = link && stats?.isFile() && readBytesIfPresent(resolve(dirname(file), link));
    if (!target || !contents.get(path)?.equals(target)) continue;
    symlinkSync(link, `${file}.link`);
    rename(`${file}.link`, file);
  }
}

/** Where a folder of that layout lies now that its project has moved, or in another worktree. */
export function relocated(folder: string, from: Layout | undefined, project: string | undefined): string {
  const isMoved = project && from?.project && isInside(from.project, folder);
  return isMoved ? join(project, relative(from.project!, folder)) : folder;
}
