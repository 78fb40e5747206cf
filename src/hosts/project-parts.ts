import { join, relative, resolve, sep } from "node:path";
import { crc32 } from "node:zlib";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";
import type { Environment } from "../base/settings/environment.js";

// A monorepo's parts may have skill folders of their own. Walking the repository for them would hold up every prompt,
// so they are looked for only above the files that come up, and then remembered.

const MOST_PARTS = 100;
const DEEPEST = 30;
/** Other people's code, other checkouts, and whatever lies outside the project. */
const NOT_A_PART = /^(?:\.|node_modules$|vendor$|site-packages$|[a-z]:$)/i;

const fileOf = ({ home, project }: Environment): string =>
  join(home, "cache", "libraries", `project-${crc32(project).toString(16)}`, "parts");

/** The project's folders that were found to have skills, from its top and with forward slashes, in the order found. */
export const knownParts = (environment: Environment): string[] =>
  readCacheFile<string[]>(fileOf(environment))?.header ?? [];

/** Remembers those folders above the files for which `hasSkills` holds. True if one is new. */
export function findParts(
  environment: Environment,
  files: readonly string[],
  hasSkills: (folder: string) => boolean,
): boolean {
  const { project, notice } = environment;
  const above = new Set(files.flatMap((file) => foldersAbove(environment, file)));
  const found = [...above].filter((part) => hasSkills(join(project, part)));
  const known = found.length > 0 ? knownParts(environment) : [];
  if (found.every((part) => known.includes(part))) return false;
  const header = [...new Set([...known, ...found])].slice(-MOST_PARTS);
  writeCacheFile(fileOf(environment), { header, sections: [] }, notice);
  return true;
}

/** People write a path from where they are, or from the project's top. */
function foldersAbove({ cwd, project }: Environment, file: string): string[] {
  return [cwd, project].flatMap((base) => {
    const names = relative(project, resolve(base, file.replaceAll("\\", "/"))).split(sep, DEEPEST);
    const end = names.findIndex((name) => !name || NOT_A_PART.test(name));
    return names.slice(0, end < 0 ? undefined : end).map((_, depth) => names.slice(0, depth + 1).join("/"));
  });
}
