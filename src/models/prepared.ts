import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { writeAtomically } from "../base/files.js";

/** The files that are derived from a model. Those that cannot be written, as in a read-only home, stay in memory. */
export class Prepared {
  readonly #folder: string;
  readonly #unwritten = new Map<string, Buffer>();

  constructor(folder: string) {
    this.#folder = folder;
  }

  has(name: string): boolean {
    return this.#unwritten.has(name) || existsSync(join(this.#folder, name));
  }

  /** Its path, or its bytes if it has none. */
  locate(name: string): string | Buffer {
    return this.#unwritten.get(name) ?? join(this.#folder, name);
  }

  read(name: string): Buffer {
    return this.#unwritten.get(name) ?? readFileSync(join(this.#folder, name));
  }

  /** After one failure nothing more is written, so that a later file on disk vouches for the earlier ones. */
  write(name: string, bytes: Buffer): void {
    try {
      if (this.#unwritten.size > 0) this.#unwritten.set(name, bytes);
      else writeAtomically(join(this.#folder, name), bytes);
    } catch {
      // The next process prepares the model again, which only takes longer.
      this.#unwritten.set(name, bytes);
    }
  }
}
