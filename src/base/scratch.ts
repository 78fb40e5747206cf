import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { tryOr } from "./errors.js";

/** Lends `work` a private, empty folder. */
export async function inScratch<Result>(work: (folder: string) => Promise<Result>): Promise<Result> {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "repertoire-scratch-")));
  try {
    return await work(folder);
  } finally {
    // What the work made undeletable is left to the system, and costs no result.
    tryOr(() => rmSync(folder, { recursive: true, force: true }), undefined);
  }
}
