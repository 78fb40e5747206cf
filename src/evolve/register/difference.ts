import { isUtf8 } from "node:buffer";
import { applyPatch, createTwoFilesPatch, FILE_HEADERS_ONLY, structuredPatch } from "diff";
import type { Store } from "../../base/store/store.js";
import { textOf } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import { readVersion } from "../../library/versions.js";
import type { Proposal } from "./proposals.js";

/** A skill's files before and after a change. A new skill has none before. */
export interface FolderDiff {
  readonly before: readonly SkillFile[];
  readonly after: readonly SkillFile[];
}

export interface ChangedFile {
  readonly path: string;
  readonly before?: SkillFile;
  readonly after?: SkillFile;
}

const MAX_EDITS = 5_000;

export async function differenceOf(store: Store, proposal: Proposal): Promise<FolderDiff> {
  const before = proposal.parent ? await readVersion(store, proposal.parent) : [];
  return { before, after: await readVersion(store, proposal.candidate) };
}

export function changedFiles(difference: FolderDiff): ChangedFile[] {
  const before = new Map(difference.before.map((file) => [file.path, file]));
  const after = new Map(difference.after.map((file) => [file.path, file]));
  return [...new Set([...after.keys(), ...before.keys()])]
    .map((path) => ({ path, before: before.get(path), after: after.get(path) }))
    .filter((file) => !(file.before && file.after?.content.equals(file.before.content)));
}

/** The lines of `after` that `before` has nowhere. A step that only got a new number is not new. */
export function addedLines(before: string, after: string): string[] {
  const bare = (line: string): string => line.replace(/^\W*\d+[.)、]/, "").trim();
  const known = new Set(before.split("\n").map(bare));
  return after.split("\n").filter((line) => !known.has(bare(line)));
}

export function unifiedDiff(difference: FolderDiff): string {
  const patches = changedFiles(difference).map(({ path, before, after }) => {
    const [from, to] = [before ? `a/${path}` : "/dev/null", after ? `b/${path}` : "/dev/null"];
    const options = { context: 3, maxEditLength: MAX_EDITS, headerOptions: FILE_HEADERS_ONLY };
    const isText = [before, after].every((file) => !file || isUtf8(file.content));
    const patch = isText && createTwoFilesPatch(from, to, textOf(before), textOf(after), undefined, undefined, options);
    return patch || `Files ${from} and ${to} differ\n`;
  });
  return patches.join("");
}

/** `now` with the change from `before` to `after`, or false if the lines around that have changed. */
export function reapplied(now: string, before: string, after: string): string | false {
  return applyPatch(now, structuredPatch("", "", before, after, "", "", { context: 2 }), { fuzzFactor: 1 });
}

/** The files with a change that was made to another version of them, if it still fits. */
export function rebase(files: readonly SkillFile[], difference: FolderDiff): SkillFile[] | undefined {
  const result = new Map(files.map((file) => [file.path, file]));
  for (const { path, before, after } of changedFiles(difference)) {
    const now = result.get(path);
    const untouched = now && before ? now.content.equals(before.content) : !now && !before;
    const text =
      !untouched && now && textOf(before) && textOf(after) && reapplied(textOf(now), textOf(before), textOf(after));
    if (text && now) result.set(path, { ...now, content: Buffer.from(text) });
    else if (!untouched) return undefined;
    else if (after) result.set(path, after);
    else result.delete(path);
  }
  return [...result.values()];
}
