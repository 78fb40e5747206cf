import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { lazy } from "../../src/base/lazy.js";

export interface SkillText {
  readonly id: string;
  readonly skill_md: string;
  readonly source?: string;
}

export interface LabelledQuery {
  readonly id: string;
  readonly query: string;
  readonly expected: readonly string[];
  readonly not?: readonly string[];
  readonly lang?: string;
  readonly source?: string;
}

/** The data folder named on the command line. */
export function dataFolder(usage: string): string {
  const folder = process.argv[2];
  if (folder && existsSync(folder)) return folder;
  console.error(`Usage: ${usage}`);
  process.exit(2);
}

/** The rows of a JSON Lines file, or of its gzipped twin. None if there is neither. */
export function readRows<Row>(path: string): Row[] {
  const zipped = `${path}.gz`;
  const bytes = existsSync(path) ? readFileSync(path) : existsSync(zipped) ? gunzipSync(readFileSync(zipped)) : "";
  return bytes
    .toString()
    .split("\n")
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}

const skillsBySet = new Map<string, SkillText[]>();

export function skillsOf(data: string, set: string): SkillText[] {
  if (!skillsBySet.has(set)) skillsBySet.set(set, readRows(join(data, set, "skills.jsonl")));
  return skillsBySet.get(set)!;
}

export const queriesOf = (data: string, set: string, file = "queries.jsonl"): LabelledQuery[] =>
  readRows(join(data, set, file));

/** At most `count` items, evenly spaced. */
export function sample<Item>(items: readonly Item[], count: number): Item[] {
  const size = Math.min(count, items.length);
  return Array.from({ length: size }, (_, index) => items[Math.floor((index * items.length) / size)]!);
}

export function shuffled<Item>(items: readonly Item[], random: () => number): Item[] {
  const keyed = items.map((item) => ({ item, key: random() }));
  return keyed.sort((one, other) => one.key - other.key).map(({ item }) => item);
}

/** The rows that routing is fitted on, and those that are left for measuring it. */
export const evenRows = <Row>(rows: readonly Row[]): Row[] => rows.filter((_, index) => index % 2 === 0);
export const oddRows = <Row>(rows: readonly Row[]): Row[] => rows.filter((_, index) => index % 2 === 1);

const scratch = lazy(() => {
  const folder = mkdtempSync(join(tmpdir(), "repertoire-bench-"));
  process.on("exit", () => rmSync(folder, { recursive: true, force: true }));
  return folder;
});

/** An empty folder that is removed when the process ends. */
export const temporaryFolder = (): string => mkdtempSync(join(scratch(), "folder-"));

/** The second folder on the command line, which keeps vectors from one run to the next. */
export const workFolder = (): string => (process.argv[3] ? resolve(process.argv[3]) : temporaryFolder());

/** Writes each skill into a folder named by its id, and returns the skills folder. */
export function writeLibrary(skills: readonly SkillText[], folder: string = temporaryFolder()): string {
  for (const { id, skill_md } of skills) {
    mkdirSync(join(folder, id), { recursive: true });
    writeFileSync(join(folder, id, "SKILL.md"), skill_md);
  }
  return folder;
}
