import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readCacheFile, viewOf, writeCacheFile } from "../../base/cache-file.js";
import { newId } from "../../base/hash.js";
import type { Environment } from "../../base/settings/environment.js";
import type { Row } from "./vector-table.js";

/**
 * Vectors take minutes to make, so they outlive a release. Raise this when a change to the texts that are embedded,
 * the reference texts or the centring alters them.
 */
export const VECTORS_FORMAT = "1";

const EXTENSION = ".rows";
const MAX_FILES = 24;

/**
 * Rows by key, in a folder that any number of processes add to. Each addition is a file of its own, so an interruption
 * or a damaged file loses only that part.
 */
export class VectorStore {
  readonly #folder: string;
  readonly #notice: Environment["notice"];
  readonly #rows = new Map<string, Row>();
  #files = new Set<string>();

  constructor(folder: string, notice: Environment["notice"]) {
    this.#folder = folder;
    this.#notice = notice;
  }

  get(key: string): Row | undefined {
    return this.#rows.get(key);
  }

  /** Reads the files that have been added since the last time. */
  refresh(): void {
    const names = existsSync(this.#folder) ? readdirSync(this.#folder).filter((name) => name.endsWith(EXTENSION)) : [];
    for (const name of names.sort().filter((each) => !this.#files.has(each))) {
      const cached = readCacheFile<string[]>(join(this.#folder, name), VECTORS_FORMAT);
      for (const [index, key] of cached?.header.entries() ?? []) {
        this.#rows.set(key, viewOf(Int16Array, cached!.sections[index]!));
      }
    }
    this.#files = new Set(names);
  }

  add(rows: ReadonlyMap<string, Row>): void {
    for (const [key, row] of rows) this.#rows.set(key, row);
    this.#write(rows);
  }

  get isScattered(): boolean {
    return this.#files.size > MAX_FILES;
  }

  /** Rewrites the store as one file: the rows in use, and the newest `spare` others, which other libraries may need. */
  compact(inUse: ReadonlySet<string>, spare: number): void {
    this.refresh();
    const others = [...this.#rows.keys()].filter((key) => !inUse.has(key));
    for (const key of others.slice(0, Math.max(0, others.length - spare))) this.#rows.delete(key);
    const old = [...this.#files];
    this.#files.clear();
    this.#write(new Map([...this.#rows].sort(([one], [other]) => Number(inUse.has(one)) - Number(inUse.has(other)))));
    for (const name of old) rmSync(join(this.#folder, name), { force: true });
  }

  #write(rows: ReadonlyMap<string, Row>): void {
    if (rows.size === 0) return;
    const name = newId() + EXTENSION;
    const content = { header: [...rows.keys()], sections: [...rows.values()] };
    writeCacheFile(join(this.#folder, name), content, this.#notice, VECTORS_FORMAT);
    this.#files.add(name);
  }
}
