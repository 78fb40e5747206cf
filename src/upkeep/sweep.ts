import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { writeAtomically } from "../base/files.js";
import { DAY_MS } from "../base/time.js";
import { cacheFolder } from "../library/open-catalog.js";
import { readSplits } from "../library/serving.js";
import { versionFolder } from "../library/versions.js";

const UNUSED_DAYS = 30;
/** Each set of skill folders has indexes of its own, so a new worktree a day adds up. */
const MOST_LIBRARIES = 50;
/** A home may be a folder that holds other things too. */
const SWEPT = ["cache", "journal", "outbox", "sessions", "conversations", "announcements", "writing", "warm"];
const LEFTOVER = /\.(?:[a-z\d]{18}\.part|json\.damaged|sock)$/;

/** Once a day, removes the caches that have gone unused and what killed processes left. All of it can be made again. */
export function sweepHome(home: string): void {
  const marker = join(home, "cache", "swept");
  if (daysSinceUse(marker, "mtimeMs") < 1) return;
  writeAtomically(marker, "", { durable: false });

  const libraries = pathsIn(dirname(cacheFolder(home, { id: "any" })))
    .map((folder) => ({
      folder,
      idle: Math.min(daysSinceUse(folder, "mtimeMs"), ...pathsIn(folder).map((path) => daysSinceUse(path))),
    }))
    .sort((one, other) => one.idle - other.idle);
  for (const [rank, { folder, idle }] of libraries.entries())
    if (rank >= MOST_LIBRARIES || idle > UNUSED_DAYS) remove(folder);

  const serving = new Set(readSplits(home).map(({ folder }) => folder));
  for (const folder of pathsIn(dirname(versionFolder(home, "any")))) {
    if (!serving.has(folder) && daysSinceUse(folder) > UNUSED_DAYS) remove(folder);
  }
  for (const name of SWEPT) removeLeftovers(join(home, name));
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
