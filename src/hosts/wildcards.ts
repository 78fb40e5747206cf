import type { HostFiles } from "./host-files.js";
import type { SkillRoot } from "./skill-root.js";

const WILDCARD = /[*?]/;

/** The names of the skills that a host's rules may mean: those spelled out, and for a wildcard those in `roots`. */
export function namesMatching(patterns: readonly string[], files: HostFiles, roots: readonly SkillRoot[]): string[] {
  const namesIn = ({ path, plugin }: SkillRoot): string[] =>
    files.namesIn(path).map((name) => (plugin ? `${plugin}:${name}` : name));
  const listed = patterns.some((pattern) => WILDCARD.test(pattern)) ? roots.flatMap(namesIn) : [];
  return [...patterns, ...listed].filter(
    (name) => !WILDCARD.test(name) && patterns.some((pattern) => matchesWildcard(pattern, name)),
  );
}

/** Piece by piece, as a regular expression made from a project's pattern could take for ever. */
export function matchesWildcard(pattern: string, name: string): boolean {
  let ends = [0];
  for (const character of pattern.split("")) {
    const first = ends[0];
    if (first === undefined) return false;
    ends =
      character === "*"
        ? Array.from({ length: name.length - first + 1 }, (_, offset) => first + offset)
        : ends.filter((at) => at < name.length && (character === "?" || character === name[at])).map((at) => at + 1);
  }
  return ends.includes(name.length);
}
