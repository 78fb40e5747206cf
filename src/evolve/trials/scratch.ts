import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Lends `work` a private, empty folder. */
export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "repertoire-trial-")));
  try {
    return await work(folder);
  } finally {
    try {
      rmSync(folder, { recursive: true, force: true });
    } catch {
      // What a trial made undeletable is left to the system, and costs no result.
    }
  }
}

/** A skill's key as a folder's name: a plugin's prefix is dropped. */
export const folderNameOf = (key: string): string =>
  key.replace(/^.*:/, "").replace(/[^\p{L}\p{N}-]+/gu, "-") || "skill";
