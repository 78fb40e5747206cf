import { existsSync, realpathSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

/** Whether `path` is `folder` or lies below it. Resolve links first where they matter. */
export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way !== ".." && !way.startsWith(`..${sep}`) && !isAbsolute(way);
}

/** Whether a part of this relative path, written with slashes, starts with a dot. */
export const isHiddenPath = (path: string): boolean => /(?:^|\/)\./.test(path);

/** The path without links, whether or not it exists yet. */
export function realFolder(folder: string): string {
  return existsSync(folder) ? realpathSync(folder) : join(realFolder(dirname(folder)), basename(folder));
}
