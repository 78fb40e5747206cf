import { existsSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { crc32 } from "node:zlib";
import { codeOf } from "../base/errors.js";
import { readJsonIfIntact, rename, writeAtomically } from "../base/files.js";
import { newId } from "../base/hash.js";
import type { Text } from "../base/messages/message.js";
import { messages } from "./messages.js";
import type { RoutedRequest, Task } from "./task.js";

/** Prepared records on their way to the store. Their ids make a second delivery harmless. */
export interface JournalEntry {
  readonly requests: readonly RoutedRequest[];
  readonly tasks: readonly Task[];
}

const FORMAT = 1;
/** From this many files on, even a command that needs no database delivers them. */
const LONG = 500;
const FILES_PER_DELIVERY = 200;

const folderIn = (home: string): string => join(home, "journal");

/** Keeps records without opening the database, which would cost a prompt more than routing it does. */
export function writeJournal(home: string, entry: Partial<JournalEntry>): void {
  writeEntry(join(folderIn(home), `${newId()}.json`), entry);
}

function writeEntry(file: string, entry: Partial<JournalEntry>): void {
  const json = JSON.stringify(entry);
  writeAtomically(file, `{"format":${FORMAT},"checksum":${crc32(json)},"entry":${json}}`, { durable: false });
}

/** Takes some records out of a waiting file, and leaves the others in their place. False if the file is damaged. */
export function dropFromJournal(file: string, isDropped: (record: Task | RoutedRequest) => boolean): boolean {
  const entry = intactEntry(file);
  if (!entry) return false;
  const { requests = [], tasks = [] } = entry;
  const kept = {
    requests: requests.filter((each) => !isDropped(each)),
    tasks: tasks.filter((each) => !isDropped(each)),
  };
  const left = kept.requests.length + kept.tasks.length;
  if (left === 0) rmSync(file, { force: true });
  else if (left < requests.length + tasks.length) writeEntry(file, kept);
  return true;
}

/** The files that wait, oldest first. */
export function waitingIn(home: string): string[] {
  const folder = folderIn(home);
  const names = existsSync(folder) ? readdirSync(folder).filter((name) => name.endsWith(".json")) : [];
  return names.sort().map((name) => join(folder, name));
}

export const isJournalLong = (home: string): boolean =>
  existsSync(folderIn(home)) && readdirSync(folderIn(home)).length >= LONG;

/** Hands over what is waiting, oldest first, and removes each file only once `deliver` has taken it. */
export async function drainJournal(
  home: string,
  deliver: (entry: JournalEntry) => Promise<void>,
  notice: (text: Text) => void,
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

/** A file that cannot be used is set aside, as it would otherwise hold up every later one. */
function readEntry(file: string, notice: (text: Text) => void): Partial<JournalEntry> {
  const entry = intactEntry(file);
  if (entry) return entry;
  try {
    rename(file, `${file}.damaged`);
    notice(messages.setAside({ path: file }));
  } catch (error) {
    // Missing: another process has just delivered it.
    if (codeOf(error) !== "ENOENT") throw error;
  }
  return {};
}

function intactEntry(file: string): Partial<JournalEntry> | undefined {
  const stored = readJsonIfIntact(file) as { format?: number; checksum?: number; entry?: JournalEntry } | undefined;
  const isIntact = stored?.format === FORMAT && stored.entry && stored.checksum === crc32(JSON.stringify(stored.entry));
  return isIntact ? stored.entry : undefined;
}
