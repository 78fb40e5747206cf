import { join } from "node:path";
import { readCacheFile, writeCacheFile } from "../../base/cache-file.js";
import { statIfPresent } from "../../base/files.js";
import type { Text } from "../../base/messages/message.js";
import { separatePasted } from "../intent/pasted.js";
import { normalized } from "../keywords/terms.js";

/** One request, and what it says of one skill. */
export interface Note {
  /** Of the task, example or mark that it came from. */
  readonly id: string;
  /**
   * `outcome`: the skill was used, and the task succeeded or failed. `choice`: the agent loaded it, or passed over an
   * offer of it. `example`: `teach` wrote the request. `mark`: a person's word.
   */
  readonly kind: "outcome" | "choice" | "example" | "mark";
  /** Empty in a mark that no skill should load. */
  readonly skill: string;
  /** 0 for what does not fade. */
  readonly at: number;
  /** The start of the request. Empty once it has been forgotten. */
  readonly text: string;
  /** From 0, which speaks against the skill, to 1, which speaks for it. */
  readonly credit: number;
  readonly weight: number;
}

const TEXT_READ = 4_000;
const TEXT_KEPT = 300;

/** The part of a request that a note keeps. */
export function noteText(request: string): string {
  const { words } = separatePasted(request.slice(0, TEXT_READ));
  return [...normalized(words.slice(0, 2 * TEXT_KEPT))].slice(0, TEXT_KEPT).join("");
}

export const isSuccess = ({ credit }: Note): boolean => credit > 0.5;

/** A bounded digest of the store's tasks, with its examples and marks, so that routing never opens the database. */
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
  const stats = statIfPresent(notebookFile(home));
  return stats && `${stats.ino} ${stats.size} ${stats.mtimeMs}`;
}

/** The last that was read, as a process that records keeps reading the same one. */
let held: { readonly stamp: string; readonly notebook: Notebook | undefined } | undefined;

export function readNotebook(home: string): Notebook | undefined {
  const stamp = `${home} ${notebookStamp(home)}`;
  if (held?.stamp !== stamp) held = { stamp, notebook: readCacheFile<Notebook>(notebookFile(home))?.header };
  return held.notebook;
}

export function writeNotebook(home: string, notebook: Notebook, notice: (message: Text) => void): void {
  held = undefined;
  writeCacheFile(notebookFile(home), { header: notebook, sections: [] }, notice);
}
