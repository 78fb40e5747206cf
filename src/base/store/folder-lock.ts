import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { codeOf } from "../errors.js";
import { makePrivateFolder } from "../files.js";
import { loadLibsql } from "./libsql.js";
import { messages } from "./open-messages.js";

const PAUSE_MS = 20;

/**
 * Runs `work` while every other process that wants this folder waits.
 * Node has no file locks of its own; SQLite's are the system's, and so end with a holder that is killed.
 */
export async function withFolderLock<Result>(
  folder: string,
  work: () => Promise<Result>,
  signal?: AbortSignal,
): Promise<Result> {
  const Database = loadLibsql((problem) => messages.noLocks({ path: folder, problem }));
  makePrivateFolder(folder);
  const lock = new Database(join(folder, "lock"));
  const take = (): boolean => {
    try {
      lock.exec("pragma busy_timeout = 0; pragma journal_mode = off; begin immediate");
      return true;
    } catch (error) {
      if (!codeOf(error)?.startsWith("SQLITE_BUSY")) throw error;
      return false;
    }
  };
  try {
    while (!take()) await sleep(PAUSE_MS, undefined, { signal });
    return await work().finally(() => lock.exec("commit"));
  } finally {
    lock.close();
  }
}
