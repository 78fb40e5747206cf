import { diffWordsWithSpace } from "diff";
import type { SkillFile } from "../../library/skill-files.js";
import { redact } from "../../outcomes/redact.js";
import { addedLines, changedFiles, type Difference, textOf } from "../register/difference.js";

/**
 * The first file to which a change adds a secret. Text learned from transcripts may hold nothing that would be
 * masked; a person's own may hold an address, or code such as `token = read_token()`.
 */
export function fileWithSecret(difference: Difference, byPerson: boolean): string | undefined {
  return changedFiles(difference).find(({ before, after }) => {
    const added = addedLines(textOf(before), textOf(after));
    if (/-----BEGIN [A-Z ]*PRIVATE KEY/.test(added.join("\n"))) return true;
    return added.some((line) => {
      const masked = redact(line);
      return masked !== line && (!byPerson || looksLikeKey(line, masked));
    });
  })?.path;
}

function looksLikeKey(line: string, masked: string): boolean {
  const parts = diffWordsWithSpace(line, masked, { maxEditLength: 200 });
  const hidden = parts?.flatMap(({ removed, value }) => (removed ? [value] : [])).join("") ?? line;
  return hidden.length >= 7 && /\d/.test(hidden) && /[a-z]/i.test(hidden) && !/\(|@[\w-]+\.\w/.test(hidden);
}

/** The files as they may be kept: a refused draft is stored, and its secrets must not be. */
export function withoutSecrets(difference: Difference): SkillFile[] {
  const changed = new Set(changedFiles(difference).map(({ path }) => path));
  return difference.after.map((file) =>
    changed.has(file.path) && textOf(file) ? { ...file, content: Buffer.from(redact(textOf(file))) } : file,
  );
}
