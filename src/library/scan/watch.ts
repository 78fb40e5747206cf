import { type FSWatcher, watch } from "node:fs";
import { dirname, join } from "node:path";
import { codeOf } from "../../base/errors.js";
import type { SkillRoot } from "../../hosts/skill-root.js";
import type { Inventory } from "./inventory.js";
import { ABSENT, EVERY_PATH, type Suspicion, staleAmong } from "./stamp.js";

const POLL_EVERY_MS = 250;
const PATHS_PER_POLL = 250;
/** With events from more folders than this, some may have been lost. */
const MOST_SUSPECTS = 20;
const UNWATCHED_TRUST_MS = 1_000;

/** Linux watches one folder at a time; the other systems watch a whole tree, and are slow with many watches. */
const recursive = process.platform !== "linux";

/** Tells a long-lived process when the files may have changed, so that it need not look at each for every request. */
export class Watch {
  readonly #watchers = new Map<string, { readonly watcher: FSWatcher; readonly stamp: number }>();
  #inventory: Inventory | undefined;
  /** The paths at or under which something has happened. Every path starts with the empty one. */
  readonly #suspects = new Set([""]);
  #complete = true;
  #scannedAt = 0;
  #polled = 0;
  // Network and container mounts send no events, so the stamps are also checked, a few at a time.
  readonly #poller = setInterval(() => this.#poll(), POLL_EVERY_MS).unref();

  /** Picks the stamped paths that may have changed since the last call. Undefined if none has. */
  async suspicion(): Promise<Suspicion | undefined> {
    // The second turn of the event loop is sure to have polled for the events of a write made just before.
    await new Promise((resolve) => setImmediate(() => setImmediate(resolve)));
    if (!this.#complete && performance.now() - this.#scannedAt > UNWATCHED_TRUST_MS) this.#suspect("");
    const suspects = [...this.#suspects];
    this.#suspects.clear();
    if (suspects.length === 0) return undefined;
    if (!suspects.includes("")) return (path) => suspects.some((suspect) => path.startsWith(suspect));
    this.#scannedAt = performance.now();
    return EVERY_PATH;
  }

  cover(inventory: Inventory, roots: readonly SkillRoot[]): void {
    const isCovered = inventory.stampedPaths().paths === this.#inventory?.stampedPaths().paths;
    this.#inventory = inventory;
    if (isCovered) return;
    const wanted = targetsOf(inventory, roots);
    for (const [path, { watcher, stamp }] of this.#watchers) {
      // A changed stamp may mean a new folder under the old name.
      if (wanted.get(path) === stamp) continue;
      watcher.close();
      this.#watchers.delete(path);
    }
    for (const [path, stamp] of wanted) if (this.#complete && !this.#watchers.has(path)) this.#add(path, stamp);
  }

  close(): void {
    clearInterval(this.#poller);
    for (const { watcher } of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
  }

  #suspect(path: string): void {
    this.#suspects.add(this.#suspects.size < MOST_SUSPECTS ? path : "");
  }

  #add(path: string, stamp: number): void {
    // The path may have changed between the scan and now.
    this.#suspect(path);
    try {
      const watcher = watch(path, { persistent: false, recursive }, (_, name) =>
        this.#suspect(name ? dirname(join(path, name)) : path),
      ).on("error", () => this.#suspect(""));
      this.#watchers.set(path, { watcher, stamp });
    } catch (error) {
      if (codeOf(error) !== "ENOSPC" && codeOf(error) !== "EMFILE") return;
      // The system's watches have run out, and the user's editor needs them more.
      this.#complete = false;
      this.close();
    }
  }

  #poll(): void {
    const stampedPaths = this.#inventory?.stampedPaths();
    if (!stampedPaths || this.#suspects.size > 0) return;
    const start = this.#polled < stampedPaths.paths.length ? this.#polled : 0;
    this.#polled = Math.min(start + PATHS_PER_POLL, stampedPaths.paths.length);
    const stale = staleAmong(stampedPaths, (_, place) => place >= start && place < this.#polled);
    // A path whose stamp was taken too soon after a change is only read again. Others changed without an event.
    for (const place of stale)
      this.#suspect(Number.isNaN(stampedPaths.stamps[place]) ? stampedPaths.paths[place]! : "");
  }
}

function targetsOf(inventory: Inventory, roots: readonly SkillRoot[]): Map<string, number> {
  const { links, folderCount } = inventory.header;
  // Links and roots are few, and are watched afresh after every change.
  const targets = new Map([...roots.map(({ path }) => path), ...links].map((path) => [path, Number.NaN]));
  if (recursive) return targets;
  const { paths, stamps } = inventory.stampedPaths();
  for (const [index, path] of paths.entries()) {
    if (stamps[index] !== ABSENT) targets.set(index < folderCount ? path : dirname(path), stamps[index]!);
  }
  return targets;
}
