import { existsSync, readdirSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { readBytesIfPresent, writeAtomically } from "../base/files.js";

/** A file of a folder that is wholly ours: a copy of `from`, or `text`. */
export type OwnFile = { readonly to: string; readonly mode?: number } & (
  | { readonly from: string }
  | { readonly text: string }
);

const contentOf = (file: OwnFile): Buffer => ("text" in file ? Buffer.from(file.text) : readFileSync(file.from));

/** Those of the files that the folder lacks, or holds with other bytes. */
export function outdatedIn(folder: string, files: readonly OwnFile[]): OwnFile[] {
  return files.filter((file) => !readBytesIfPresent(join(folder, file.to))?.equals(contentOf(file)));
}

/** Makes the folder hold just these files, written in their order. One that is unchanged may be in use, and stays. */
export function syncFolder(folder: string, files: readonly OwnFile[]): void {
  const outdated = outdatedIn(folder, files);
  if (outdated.length === 0) return;
  const wanted = new Set(files.map(({ to }) => join(folder, to)));
  const others = filesUnder(folder).filter((path) => !wanted.has(path));
  for (const file of outdated)
    writeAtomically(join(folder, file.to), contentOf(file), { durable: false, mode: file.mode });
  for (const path of others) rmSync(path, { force: true });
}

/** Without links. */
export function filesUnder(folder: string): string[] {
  const entries = existsSync(folder) ? readdirSync(folder, { recursive: true, withFileTypes: true }) : [];
  return entries.filter((entry) => entry.isFile()).map((entry) => join(entry.parentPath, entry.name));
}
