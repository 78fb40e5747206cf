import { diffArrays } from "diff";
import { estimateTokens } from "../../base/tokens.js";
import { skillFileOf, textOf } from "../../library/read-skill.js";
import type { Version } from "../gate/options.js";
import { termsIn } from "../hints/lesson.js";
import { changedFiles, type FolderDiff } from "../register/difference.js";

/** Of the lines that both versions have. */
const SHARED_TOKENS = 800;
const GAP = "[…]";

/**
 * What an agent is shown of each version: SKILL.md and the changed files. Where they are long, both keep the same
 * lines: first those most about `topic`, as the current version may teach it already, then those nearest a change.
 */
export function excerptsOf(difference: FolderDiff, topic: string): Record<Version, string> {
  const changed = new Set(changedFiles(difference).map(({ path }) => path));
  const linesOf = (files: FolderDiff["after"]): string[] => {
    const main = skillFileOf(files);
    const others = files.filter((file) => file !== main && changed.has(file.path));
    return [textOf(main), ...others.map((file) => `# ${file.path}\n${textOf(file)}`)].join("\n").split(/\r?\n/);
  };
  // A step that only got a new number is shared, though each version shows its own number.
  const [before, after] = [linesOf(difference.before), linesOf(difference.after)];
  const bare = (lines: string[]): string[] => lines.map((line) => line.replace(/^\W*\d+[.)、]/, ""));
  const lines: Partial<Record<Version, string>>[] = diffArrays(bare(before), bare(after)).flatMap(
    ({ value, added, removed }) =>
      value.map(() => ({
        current: added ? undefined : before.shift(),
        candidate: removed ? undefined : after.shift(),
      })),
  );

  const terms = new Set(termsIn(topic));
  const changes = lines.flatMap(({ current, candidate }, at) =>
    current === undefined || candidate === undefined ? at : [],
  );
  const ranked = lines.map(({ current = "" }, at) => {
    const distance = changes.reduce((least, change) => Math.min(least, Math.abs(change - at)), lines.length);
    const shared = new Set(termsIn(current).filter((term) => terms.has(term))).size;
    return { at, distance, worth: shared + 4 / (1 + distance), tokens: estimateTokens(`${current}\n`) };
  });
  const kept = new Set(changes);
  let room = SHARED_TOKENS;
  for (const { at, distance, tokens } of ranked.sort((one, other) => other.worth - one.worth)) {
    if (distance === 0 || tokens > room) continue;
    room -= tokens;
    kept.add(at);
  }
  const excerpt = (version: Version): string =>
    lines
      .flatMap((line, at) => (kept.has(at) ? (line[version] ?? []) : kept.has(at - 1) ? GAP : []))
      .join("\n")
      .trim();
  return { current: excerpt("current"), candidate: excerpt("candidate") };
}
