import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { readBytesIfPresent } from "../../base/files.js";
import { homeFiles } from "../../base/store/home-files.js";
import { versionFolder } from "../../library/versions.js";
import { type Scope, spellingsOf } from "../../records/scope.js";

/** Removes each file that may hold text in the scope, and the checked-out copies of `versions`. */
export function eraseFiles(home: string, scope: Scope, versions: readonly string[]): void {
  for (const version of versions) rmSync(versionFolder(home, version), { recursive: true, force: true });
  const quoting = Object.keys(homeFiles).filter((path) => homeFiles[path]!.userText === "deleted");
  for (const file of quoting.flatMap((path) => filesAt(join(home, path)))) {
    if (mayHold(file, scope)) rmSync(file, { force: true });
  }
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

function mayHold(file: string, { before, session, skill, matching, storedUpTo }: Scope): boolean {
  // Records on their way to the store have not started their time in it.
  if (storedUpTo && /[\\/]journal[\\/][^\\/]+\.json$/.test(file)) return false;
  const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (modified === undefined || (before !== undefined && modified >= before)) return false;
  const text = `${file}\n${readBytesIfPresent(file)}`.toLowerCase();
  const mentions = (sought: string): boolean => spellingsOf(sought.toLowerCase()).some((each) => text.includes(each));
  return [session, skill, matching].every((sought) => sought === undefined || mentions(sought));
}
