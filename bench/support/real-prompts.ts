import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { groupBy } from "../../src/base/collections.js";
import { lazy } from "../../src/base/lazy.js";
import { type LabelledQuery, readRows, type SkillText, skillsOf } from "./data.js";

export interface Prompt extends LabelledQuery {
  /** Its repository. */
  readonly source: string;
  readonly conversation: string;
  readonly acceptable: readonly string[];
}

/** `public` has the data folder's own labels. The others are assembled from its skills, and model-labelled here. */
export type LibraryName = "public" | "generalist" | "specialist" | "unseen";

export const FOLDS = 4;

/** The rows of a file in bench/fit/data. */
export const ownRows = <Row>(file: string): Row[] =>
  readRows(fileURLToPath(new URL(`../fit/data/${file}`, import.meta.url)));

/** The real prompts, in the order typed, with their labels for a library. */
export function realPrompts(data: string, library: LibraryName): Prompt[] {
  type Label = Pick<Prompt, "id" | "expected" | "acceptable">;
  const folder = join(data, "agent-prompts");
  const labels =
    library === "public" ? readRows<Label>(join(folder, "labels.jsonl")) : ownRows<Label>(`labels-${library}.jsonl`);
  const byId = new Map(labels.map((label) => [label.id, label]));
  return readRows<Prompt>(join(folder, "queries.jsonl")).map((row) => ({
    ...row,
    ...(byId.get(row.id) ?? { expected: [], acceptable: [] }),
  }));
}

/** Deals repositories into folds of about one size. All of one owner's go together. */
export function foldsOf(data: string): (source: string) => number {
  const ownerOf = (source: string): string => source.split("/")[0]!;
  const owners = [...groupBy(realPrompts(data, "public"), ({ source }) => ownerOf(source))];
  const sizes = Array<number>(FOLDS).fill(0);
  const folds = new Map<string, number>();
  for (const [owner, prompts] of owners.sort(([, one], [, other]) => other.length - one.length)) {
    const fold = sizes.indexOf(Math.min(...sizes));
    folds.set(owner, fold);
    sizes[fold]! += prompts.length;
  }
  return (source) => folds.get(ownerOf(source)) ?? 0;
}

/** The skills of one of the data folder's real libraries. */
export function folderSkills(data: string, library: string): SkillText[] {
  const folder = join(data, "..", "libraries", library);
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => ({ id: name, skill_md: readFileSync(join(folder, name, "SKILL.md"), "utf8") }));
}

export const assembledIds = lazy(
  () =>
    new Map(ownRows<{ library: string; skills: string[] }>("libraries.jsonl").map((row) => [row.library, row.skills])),
);

export function librarySkills(data: string, library: LibraryName): SkillText[] {
  if (library === "public") {
    const all = ["superpowers-zh", "marketing-skills", "engineering-skills"].flatMap((name) =>
      folderSkills(data, name),
    );
    return [...new Map(all.map((skill) => [skill.id, skill])).values()];
  }
  const ids = assembledIds().get(library)!;
  return [...skillsOf(data, "pool"), ...skillsOf(data, "skillstore-prompts")].filter(({ id }) => ids.includes(id));
}

/** The technologies of each repository, model-labelled from its prompts. */
export const stacks = lazy(
  () => new Map(ownRows<{ source: string; stack: string[] }>("stacks.jsonl").map((row) => [row.source, row.stack])),
);
