import { statSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { readCacheFile, writeCacheFile } from "../base/cache-file.js";
import { invalid } from "../base/errors.js";
import { makePrivateFolder } from "../base/files.js";
import type { Environment } from "../base/settings/environment.js";
import { discoverNear, discoverRoots } from "../hosts/discover-roots.js";
import type { Discovery, SkillRoot } from "../hosts/skill-root.js";
import type { Catalog, Snapshot } from "./catalog.js";
import { type Inventory, type Summary, unpackInventory } from "./scan/inventory.js";
import { messages } from "./scan/messages.js";
import { EVERY_PATH, type Suspicion, staleAmong } from "./scan/stamp.js";
import { Watch } from "./scan/watch.js";
import { snapshotOf } from "./snapshot.js";
import { membershipOf } from "./team/membership.js";

const DISCOVER_EVERY_MS = 1_000;
/** Watching costs about as much to set up as this many scans. */
const SCANS_BEFORE_WATCHING = 2;

/** Raised when the cached inventory changes its shape within a release. */
const LAYOUT = 3;

interface State {
  readonly discovery: Discovery;
  readonly inventory: Inventory;
  readonly snapshot: Snapshot;
}

/** Where the caches that follow a library are kept. */
export function cacheFolder(home: string, { id }: Pick<Snapshot, "id">): string {
  return join(home, "cache", "libraries", id);
}

export function openCatalog(environment: Environment): Catalog {
  let state: State | undefined;
  let watch: Watch | undefined;
  let isInvalid = false;
  let closed = false;
  let scans = 0;
  let discoveredAt = 0;
  let latest: Promise<unknown> = Promise.resolve();

  async function refresh(): Promise<Snapshot> {
    if (state && environment.oneShot && !isInvalid) return state.snapshot;
    const watched = watch ? await watch.suspicion() : EVERY_PATH;
    const suspicion = isInvalid ? EVERY_PATH : watched;
    if (state && !suspicion && performance.now() - discoveredAt < DISCOVER_EVERY_MS) return state.snapshot;
    isInvalid = false;

    const discovery = discover(environment);
    discoveredAt = performance.now();
    const id = idOf(environment, discovery);
    const kept = state?.snapshot.id === id ? state.inventory : undefined;
    const inventory = await currentInventory(environment, id, discovery, kept, kept ? suspicion : EVERY_PATH);
    if (!state || inventory !== state.inventory || describe(discovery) !== describe(state.discovery)) {
      state = { discovery, inventory, snapshot: snapshotOf(environment, id, discovery, inventory) };
    }
    if (++scans > SCANS_BEFORE_WATCHING && !closed && !environment.oneShot) watch ??= new Watch();
    watch?.cover(inventory, discovery.roots);
    return state.snapshot;
  }

  let waiting: Promise<Snapshot> | undefined;
  return {
    // Callers that arrive during one scan share the next, which starts after all their writes.
    current() {
      waiting ??= latest.then(() => {
        waiting = undefined;
        return refresh();
      });
      latest = waiting.catch(() => {
        isInvalid = true;
      });
      return waiting;
    },
    invalidate() {
      isInvalid = true;
    },
    lookNear(files) {
      if (discoverNear(environment, files)) isInvalid = true;
    },
    close() {
      closed = true;
      watch?.close();
      watch = undefined;
    },
  };
}

function discover(environment: Environment): Discovery {
  const mirror = membershipOf(environment);
  if (!mirror) return ownRoots(environment);
  makePrivateFolder(mirror.skills);
  const root = { path: mirror.skills, scope: mirror.kind, hosts: [] };
  if (mirror.kind === "shared") return { roots: [root], switchedOff: new Set(), problems: [] };
  // The team's version of a skill wins over the personal copy that it was pushed from, but not over a trusted project's.
  const own = ownRoots(environment);
  const leads = ({ scope, part }: SkillRoot): boolean =>
    scope === "given" || (scope === "project" && !part && environment.trusted);
  return { ...own, roots: [...own.roots.filter(leads), root, ...own.roots.filter((other) => !leads(other))] };
}

function ownRoots(environment: Environment): Discovery {
  const given = environment.settings.skills;
  if (given.length === 0) return discoverRoots(environment);
  for (const path of given) {
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats) throw invalid(messages.noFolder({ path }));
    if (!stats.isDirectory()) throw invalid(messages.notFolder({ path }));
  }
  return { roots: given.map((path) => ({ path, scope: "given", hosts: [] })), switchedOff: new Set(), problems: [] };
}

const describe = ({ roots, switchedOff, problems }: Discovery): string =>
  JSON.stringify([roots, [...switchedOff], problems]);

/** Two checksums, as loading a real hash would add a twentieth to a one-shot command's time. */
function idOf({ settings, trusted }: Environment, { roots }: Discovery): string {
  const { maxDepth, maxSkills, maxFolders, maxSkillBytes } = settings;
  const text = JSON.stringify([
    roots.map(({ path, plugin, part, scope }) => [path, plugin ?? part, scope === "project" && !trusted]),
    maxDepth,
    maxSkills,
    maxFolders,
    maxSkillBytes,
    LAYOUT,
  ]);
  return [text, [...text].reverse().join("")].map((part) => crc32(part).toString(16).padStart(8, "0")).join("");
}

async function currentInventory(
  environment: Environment,
  id: string,
  { roots }: Discovery,
  kept: Inventory | undefined,
  suspicion: Suspicion | undefined,
): Promise<Inventory> {
  const file = join(cacheFolder(environment.home, { id }), "catalog");
  const cached = kept ? undefined : readCacheFile<Summary>(file);
  const earlier = cached ? unpackInventory(cached) : kept;
  const stale = earlier && suspicion ? staleAmong(earlier.stampedPaths(), suspicion) : [];
  if (earlier && stale.length === 0) return earlier;
  const edited = earlier && (await import("./scan/reread.js")).reread(environment, roots, earlier, stale);
  // A process that stays does not wait for the disk: the next one to start reads those few files again.
  if (edited && kept) return edited;
  const inventory = edited ?? (await import("./scan/scan.js")).scan(environment, roots, earlier);
  writeCacheFile(file, inventory, environment.notice);
  return inventory;
}
