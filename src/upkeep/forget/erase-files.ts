import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { groupBy } from "../../base/collections.js";
import { readBytesIfPresent } from "../../base/files.js";
import { homeFiles } from "../../base/store/home-files.js";
import { OVERLAY_MARK } from "../../evolve/trials/overlay.js";
import { versionFolder } from "../../library/versions.js";
import { dropFromJournal } from "../../records/journal.js";
import { expressionFor, type Scope } from "../../records/scope.js";
import type { RoutedRequest, Task } from "../../records/task.js";

const JOURNAL_FILE = /[\\/]journal[\\/][^\\/]+\.json$/;

/** Removes the text in a scope from the home's files, with the checked-out `versions` and the copies of `records`. */
export function eraseFiles(
  home: string,
  scope: Scope,
  versions: readonly string[],
  records: ReadonlySet<string>,
): void {
  for (const version of versions) rmSync(versionFolder(home, version), { recursive: true, force: true });
  if (versions.length > 0) removeOverlayIndexes(home);
  const quoting = Object.keys(homeFiles).filter((path) => homeFiles[path]!.userText === "deleted");
  const files = quoting.flatMap((path) => filesAt(join(home, path)));
  const isForgotten = (record: Task | RoutedRequest): boolean => records.has(record.id) || isWithin(record, scope);
  // A session's prompt is in NAME.json and its tool calls in NAME.jsonl, and neither may outlive the other.
  for (const [name, group] of groupBy(files, (file) => file.replace(/\.jsonl$/, ".json"))) {
    // Records on their way to the store have not started their time in it, so retention spares them.
    if (JOURNAL_FILE.test(name) && (scope.storedUpTo || dropFromJournal(name, isForgotten))) continue;
    if (group.some((file) => mayHold(file, scope))) for (const file of group) rmSync(file, { force: true });
  }
}

/** They hold the names of drafts, which can quote a user. */
function removeOverlayIndexes(home: string): void {
  const parent = join(home, "cache", "libraries");
  for (const id of existsSync(parent) ? readdirSync(parent) : []) {
    if (id.includes(OVERLAY_MARK)) rmSync(join(parent, id), { recursive: true, force: true });
  }
}

function filesAt(path: string): string[] {
  if (!existsSync(path)) return [];
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesAt(join(path, name))) : [path];
}

const mentions = (text: string, sought?: string): boolean =>
  sought === undefined || new RegExp(expressionFor(sought)).test(text);

function mayHold(file: string, { before, session, skill, matching }: Scope): boolean {
  const modified = statSync(file, { throwIfNoEntry: false })?.mtimeMs;
  if (modified === undefined || (before !== undefined && modified >= before)) return false;
  const text = `${file}\n${readBytesIfPresent(file)}`;
  return [session, skill, matching].every((sought) => mentions(text, sought));
}

/** A record that waits may be an earlier state of a task, with text that the store no longer has. */
function isWithin(record: Task | RoutedRequest, { before, session, skill, matching }: Scope): boolean {
  const skills = "loaded" in record ? record.loaded : record.skills.map((use) => use.skill);
  return (
    (before === undefined || record.at < before) &&
    (session === undefined || record.session === session) &&
    (skill === undefined || skills.includes(skill)) &&
    mentions("request" in record ? record.request : textOf(record), matching)
  );
}

function textOf({ task, failure, rootCause, patch, correction, actions }: Task): string {
  const calls = actions.flatMap(({ name, input, result }) => [name, input, result]);
  return [task, failure, rootCause, patch, correction, ...calls].join("\n");
}
