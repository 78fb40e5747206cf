import { realpathSync } from "node:fs";
import { join } from "node:path";
import { readJsonIfPresent, writeAtomically } from "../files.js";

const trustFile = (home: string): string => join(home, "trusted.json");

function trustedFolders(home: string): string[] {
  const folders = (readJsonIfPresent(trustFile(home)) as { folders?: unknown } | undefined)?.folders;
  return Array.isArray(folders) ? folders : [];
}

/** Trust does not reach down: a repository cloned into a trusted folder is a project of its own. */
export function isTrusted(home: string, project: string): boolean {
  const folders = trustedFolders(home);
  return folders.length > 0 && folders.includes(realpathSync.native(project));
}

export function setTrust(home: string, project: string, trusted: boolean): void {
  const folder = realpathSync.native(project);
  const others = trustedFolders(home).filter((other) => other !== folder);
  const folders = trusted ? [...others, folder] : others;
  writeAtomically(trustFile(home), `${JSON.stringify({ format: 1, folders }, null, 2)}\n`);
}
