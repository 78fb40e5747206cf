import { statSync } from "node:fs";
import { join } from "node:path";
import { readCacheFile, writeCacheFile } from "../../base/cache-file.js";

/** What routing keeps of one task, for one skill that was really used in it. */
export interface Note {
  /** The task's id. */
  readonly id: string;
  readonly skill: string;
  readonly at: number;
  /** The start of the request. Empty once it has been forgotten. */
  readonly text: string;
  readonly succeeded: boolean;
  /** How well it went, from 0 to 1: the outcome, tempered by the share of steps that were done. */
  readonly credit: number;
  /** 1 for a reported outcome; less for a guessed one, and more for a person's word. */
  readonly weight: number;
  /** A person said that the skill is right for the request. Nothing ran. */
  readonly isLabel?: true;
}

/** A bounded digest of the store's tasks, so that routing never opens the database. */
export interface Notebook {
  /** The last task that was read. */
  readonly seq: number;
  /** Newest first. */
  readonly notes: readonly Note[];
  /** Keys of the skills that use has made resident. */
  readonly promoted: readonly string[];
}

export const experienceFolder = (home: string): string => join(home, "cache", "experience");
const notebookFile = (home: string): string => join(experienceFolder(home), "notes");

/** Changes whenever the notebook is written. Undefined if there is none. */
export function notebookStamp(home: string): string | undefined {
  const stats = statSync(notebookFile(home), { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** The last that was read, as a process that records keeps reading the same one. */
let held: { readonly stamp: string; readonly notebook: Notebook | undefined } | undefined;

export function readNotebook(home: string): Notebook | undefined {
  const stamp = `${home} ${notebookStamp(home)}`;
  if (held?.stamp !== stamp) held = { stamp, notebook: readCacheFile<Notebook>(notebookFile(home))?.header };
  return held.notebook;
}

export function writeNotebook(home: string, notebook: Notebook, notice: (message: string) => void): void {
  held = undefined;
  writeCacheFile(notebookFile(home), { header: notebook, sections: [] }, notice);
}
