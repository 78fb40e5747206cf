import { existsSync } from "node:fs";
import { type FileLimits, isSkillFileName, readSkillFiles, type SkillFile } from "./skill-files.js";
import { versionOf } from "./versions.js";

/** The version that a folder holds, or null if it holds no skill. */
export function versionIn(folder: string, limits: FileLimits): string | null {
  return versionOrNull(skillFilesIn(folder, limits));
}

export function skillFilesIn(folder: string, limits: FileLimits): SkillFile[] {
  const files = existsSync(folder) ? readSkillFiles(folder, limits) : [];
  return files.some(({ path }) => isSkillFileName(path)) ? files : [];
}

export const versionOrNull = (files: readonly SkillFile[]): string | null =>
  files.length > 0 ? versionOf(files) : null;
