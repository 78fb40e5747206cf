import { existsSync, readdirSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { makePrivateFolder, readBytesIfPresent } from "../support/files.js";
import { newId } from "../support/hash.js";
import type { RoutedRequest, Task } from "./task.js";

/** Prepared records on their way to the store. Their ids make a second delivery harmless. */
export interface JournalEntry {
  readonly requests: readonly RoutedRequest[];
  readonly tasks: readonly Task[];
}

const FILES_PER_DELIVERY = 200;

const folderIn = (home: string): string => join(home, "journal");

/** Keeps records without opening the database, which would cost a prompt more than routing it does. */
export function writeJournal(home: string, entry: Partial<JournalEntry>): void {
  const folder = folderIn(home);
  makePrivateFolder(folder);
  const path = join(folder, newId());
  writeFileSync(`${path}.part`, JSON.stringify({ format: 1, ...entry }), { mode: 0o600 });
  renameSync(`${path}.part`, `${path}.json`);
}

/** The files that wait, oldest first. */
export function waitingIn(home: string): string[] {
  const folder = folderIn(home);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  return names.sort().map((name) => join(folder, name));
}

/** Hands over what is waiting, oldest first, and removes each file only once `deliver` has taken it. */
export async function drainJournal(
  home: string,
  deliver: (entry: JournalEntry) => Promise<void>,
  notice: (message: string) => void,
): Promise<void> {
  const waiting = waitingIn(home);
  while (waiting.length > 0) {
    const files = waiting.splice(0, FILES_PER_DELIVERY);
    const entries = files.map((file) => readEntry(file, notice));
    await deliver({
      requests: entries.flatMap((entry) => entry.requests ?? []),
      tasks: entries.flatMap((entry) => entry.tasks ?? []),
    });
    for (const file of files) rmSync(file, { force: true });
  }
}

function readEntry(file: string, notice: (message: string) => void): Partial<JournalEntry> {
  // Missing: another process has just delivered it.
  const bytes = readBytesIfPresent(file);
  try {
    return bytes ? JSON.parse(bytes.toString()) : {};
  } catch {
    renameSync(file, `${file}.damaged`);
    notice(`${file} is damaged, and was set aside.`);
    return {};
  }
}
