import { type Dirent, mkdirSync, readdirSync, readFileSync, realpathSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { codeOf, type ErrorKind, invalid, RepertoireError } from "../base/errors.js";
import type { Text } from "../base/messages/message.js";
import { isInside } from "../base/paths.js";
import type { Settings } from "../base/settings/settings.js";
import { keyName } from "../skill/skill.js";
import { messages } from "./messages.js";

export interface SkillFile {
  /** From the skill's folder, with forward slashes. */
  readonly path: string;
  readonly content: Buffer;
  readonly executable: boolean;
  /** Its permissions, where it goes back to a folder that had it. */
  readonly mode?: number;
}

export type FileLimits = Pick<Settings, "maxSkillFiles" | "maxSkillFolderBytes">;

/** What tools leave in a folder, and is no part of the skill. */
const BY_PRODUCTS = new Set([".git", "node_modules", "__pycache__", ".venv", ".DS_Store"]);

/** Drives and streams, devices, short names such as `GIT~1`, and endings that Windows drops. */
const UNFIT_ON_WINDOWS = /[:*?"<>|]|[. ]$|^(?:con|prn|aux|nul|com\d|lpt\d)(?:\.|$)|^[^.]{1,6}~\d(?:\.|$)/i;

export const isSkillFileName = (name: string): boolean => name.length === 8 && name.toLowerCase() === "skill.md";

/** The paths of a skill's files, sorted. A link that leads out of the folder is left out, SKILL.md itself aside. */
export function listSkillFiles(folder: string, { maxSkillFiles }: Pick<FileLimits, "maxSkillFiles">): string[] {
  const top = realpathSync(folder);
  const paths: string[] = [];
  const visit = (prefix: string): void => {
    for (const entry of readdirSync(join(top, prefix), { withFileTypes: true })) {
      if (BY_PRODUCTS.has(entry.name)) continue;
      const path = prefix + entry.name;
      if (entry.isDirectory()) visit(`${path}/`);
      else if (entry.isFile() || (entry.isSymbolicLink() && linksToOwnFile(top, path))) paths.push(path);
      if (paths.length > maxSkillFiles) throw overLimit("failed", folder, "maxSkillFiles", maxSkillFiles);
    }
  };
  visit("");
  return paths.sort();
}

/** The one that counts among a folder's entries, where the disk allows `skill.md` beside `SKILL.md`. */
export function skillFileAmong(entries: readonly Dirent[]): Dirent | undefined {
  return entries.filter((entry) => isSkillFileName(entry.name) && !entry.isDirectory()).sort(realBeforeLinks)[0];
}

export function realBeforeLinks(one: Dirent, other: Dirent): number {
  return Number(one.isSymbolicLink()) - Number(other.isSymbolicLink()) || (one.name < other.name ? -1 : 1);
}

/** A linked SKILL.md may lead anywhere, so it must not make a skill of a key or a settings file. */
export const canBeSkillFile = (target: string): boolean => /\.(?:md|markdown)$|^\/nix\/store\//i.test(target);

function linksToOwnFile(top: string, path: string): boolean {
  try {
    const target = realpathSync(join(top, path));
    if (!statSync(target).isFile()) return false;
    if (isSkillFileName(path)) {
      return canBeSkillFile(target) && skillFileAmong(readdirSync(top, { withFileTypes: true }))?.name === path;
    }
    // Hidden files may hold keys, and a link would give one a name that is served.
    return isInside(top, target) && !/(?:^|[\\/])\./.test(relative(top, target));
  } catch (error) {
    if (codeOf(error) === "ENOENT" || codeOf(error) === "ELOOP") return false;
    throw error;
  }
}

export function readSkillFiles(folder: string, limits: FileLimits): SkillFile[] {
  const { maxSkillFolderBytes } = limits;
  let bytes = 0;
  return listSkillFiles(folder, limits).map((path) => {
    const { size, mode } = statSync(join(folder, path));
    bytes += size;
    if (bytes > maxSkillFolderBytes) throw overLimit("failed", folder, "maxSkillFolderBytes", maxSkillFolderBytes);
    return { path, content: readFileSync(join(folder, path)), executable: (mode & 0o100) !== 0 };
  });
}

/** Refuses files from elsewhere that a folder could not hold, or would not give back as they are. */
export function checkSkillFiles(files: readonly SkillFile[], { maxSkillFiles, maxSkillFolderBytes }: FileLimits): void {
  if (files.length > maxSkillFiles) throw overLimit("invalid", messages.thisSkill(), "maxSkillFiles", maxSkillFiles);
  if (files.reduce((sum, { content }) => sum + content.length, 0) > maxSkillFolderBytes) {
    throw overLimit("invalid", messages.thisSkill(), "maxSkillFolderBytes", maxSkillFolderBytes);
  }
  // Two names that differ only in case, or in how an accent is encoded, are one file on macOS or Windows.
  const folded = (path: string): string => path.normalize().toLowerCase();
  const paths = new Set(files.map(({ path }) => folded(path)));
  if (paths.size < files.length) throw invalid(messages.sameFileName());
  const isUnfit = (part: string): boolean =>
    /^\.{0,2}$|[\\\p{Cc}]/u.test(part) ||
    UNFIT_ON_WINDOWS.test(part) ||
    BY_PRODUCTS.has(part.toLowerCase()) ||
    Buffer.byteLength(part) > 255;
  for (const { path } of files) {
    const parts = path.split("/");
    const liesInFile = parts.some((_, end) => paths.has(folded(parts.slice(0, end).join("/"))));
    if (liesInFile || parts.some(isUnfit)) throw invalid(messages.unfitFileName({ name: JSON.stringify(path) }));
  }
}

/** Fills a new folder. It is not atomic: write beside the destination, then rename. */
export function writeSkillFiles(folder: string, files: readonly SkillFile[]): void {
  for (const { path, content, executable } of files) {
    const target = resolve(folder, path);
    if (!isInside(folder, target)) throw invalid(messages.outsideFolder({ path }));
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(target, content, { mode: executable ? 0o755 : 0o644 });
  }
}

/** Writes a copy of a skill below a scratch folder, named after its key without a plugin's prefix. */
export function copySkillTo(scratch: string, key: string, files: readonly SkillFile[]): string {
  const folder = join(
    scratch,
    keyName(key)
      .replace(/^.*:/, "")
      .replace(/[^\p{L}\p{N}-]+/gu, "-") || "skill",
  );
  writeSkillFiles(folder, files);
  return folder;
}

function overLimit(kind: ErrorKind, subject: Text, setting: keyof FileLimits, limit: number): RepertoireError {
  const excess = setting === "maxSkillFiles" ? messages.tooManyFiles : messages.tooLarge;
  return new RepertoireError(kind, excess({ subject, setting, limit }));
}
