import { diffWordsWithSpace } from "diff";
import { redact } from "../../base/redact.js";
import { textOf } from "../../library/parse-files.js";
import type { SkillFile } from "../../library/skill-files.js";
import { addedLines, changedFiles, type FolderDiff } from "../register/difference.js";

/**
 * Where a change first adds a secret. Text learned from transcripts may hold nothing that would be
 * masked; a person's own may hold an address, or code such as `token = read_token()`.
 */
export function placeOfSecret(difference: FolderDiff, byPerson: boolean): string | undefined {
  const holdsSecret = (line: string): boolean => {
    const masked = redact(line);
    return masked !== line && (!byPerson || /-----BEGIN [A-Z ]*PRIVATE KEY/.test(line) || looksLikeKey(line, masked));
  };
  for (const { path, before, after } of changedFiles(difference)) {
    const line = addedLines(textOf(before), textOf(after)).find(holdsSecret);
    if (line) return `line ${textOf(after).split("\n").indexOf(line) + 1} of ${path}`;
  }
  return undefined;
}

function looksLikeKey(line: string, masked: string): boolean {
  const parts = diffWordsWithSpace(line, masked, { maxEditLength: 200 });
  const hidden = parts?.flatMap(({ removed, value }) => (removed ? [value] : [])).join("") ?? line;
  return hidden.length >= 7 && /\d/.test(hidden) && /[a-z]/i.test(hidden) && !/\(|@[\w-]+\.\w/.test(hidden);
}

/** The files as they may be kept: a refused draft is stored, and its secrets must not be. */
export function withoutSecrets(difference: FolderDiff): SkillFile[] {
  const changed = new Set(changedFiles(difference).map(({ path }) => path));
  return difference.after.map((file) =>
    changed.has(file.path) && textOf(file) ? { ...file, content: Buffer.from(redact(textOf(file))) } : file,
  );
}
