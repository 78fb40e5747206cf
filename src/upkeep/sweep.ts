import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../base/files.js";
import { homeFiles } from "../base/store/home-files.js";
import { DAY_MS } from "../base/time.js";
import { readSplits } from "../library/serving.js";

const UNUSED_DAYS = 30;
const LEFTOVER = /\.(?:[a-z\d]{18}\.part|json\.damaged|sock)$/;

/** Once a day, removes the caches that have gone unused and what killed processes left. All of it can be made again. */
export function sweepHome(home: string): void {
  const marker = join(home, "cache", "swept");
  if (daysSinceUse(marker, "mtimeMs") < 1) return;
  writeAtomically(marker, "", { durable: false });

  const serving = new Set(readSplits(home).map(({ folder }) => folder));
  // Only what is declared, as a home may be a folder that holds other things too.
  for (const [path, { swept, mostKept }] of Object.entries(homeFiles)) {
    if (swept === "leftovers") removeLeftovers(join(home, path));
    if (swept === "unused") removeUnused(join(home, path), serving, mostKept);
  }
}

function removeUnused(parent: string, serving: ReadonlySet<string>, mostKept = Number.POSITIVE_INFINITY): void {
  const folders = pathsIn(parent)
    .filter((folder) => !serving.has(folder))
    .map((folder) => ({
      folder,
      idle: Math.min(daysSinceUse(folder, "mtimeMs"), ...pathsIn(folder).map((path) => daysSinceUse(path))),
    }))
    .sort((one, other) => one.idle - other.idle);
  for (const [rank, { folder, idle }] of folders.entries()) if (rank >= mostKept || idle > UNUSED_DAYS) remove(folder);
}

function removeLeftovers(folder: string): void {
  for (const entry of existsSync(folder) ? readdirSync(folder, { withFileTypes: true }) : []) {
    const path = join(folder, entry.name);
    if (entry.isDirectory() && entry.name !== "versions") removeLeftovers(path);
    else if (LEFTOVER.test(entry.name) && daysSinceUse(path, "mtimeMs") > (path.endsWith(".part") ? 1 : UNUSED_DAYS))
      remove(path);
  }
}

/** Where a disk notes no reading, a cache that is in use is now and then built again. */
function daysSinceUse(path: string, time: "atimeMs" | "mtimeMs" = "atimeMs"): number {
  const stats = statSync(path, { throwIfNoEntry: false });
  return (Date.now() - Math.max(stats?.[time] ?? 0, stats?.mtimeMs ?? 0)) / DAY_MS;
}

const pathsIn = (folder: string): string[] =>
  statSync(folder, { throwIfNoEntry: false })?.isDirectory()
    ? readdirSync(folder).map((name) => join(folder, name))
    : [];

const remove = (path: string): void => rmSync(path, { recursive: true, force: true });
