import type { Snapshot } from "../library/catalog.js";
import { skillKey } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";
import { librarySummary, needsAttention, type SkillRow } from "./skill-rows.js";

const filters = {
  all: (): boolean => true,
  attention: needsAttention,
  unused: ({ loads, runs, resident }: SkillRow): boolean => loads + runs === 0 && !resident,
};

/** Rows come in the order of their names, which settles ties. */
const orders = {
  use: (one: SkillRow, other: SkillRow): number => other.loads - one.loads || other.runs - one.runs,
  name: (): number => 0,
  success: (one: SkillRow, other: SkillRow): number => (one.successRate ?? 2) - (other.successRate ?? 2),
};

export interface SkillSearch {
  readonly text: string;
  readonly filter: keyof typeof filters;
  readonly order: keyof typeof orders;
  readonly offset: number;
  readonly limit: number;
}

export async function searchSkills(
  workspace: Workspace,
  { text, filter, order, offset, limit }: SkillSearch,
): Promise<{ total: number; skills: SkillRow[] }> {
  const closeness = text.trim() ? await matching(workspace, text) : undefined;
  const rows = [...(await librarySummary(workspace)).rows.values()]
    .filter((row) => (closeness?.has(row.name) ?? true) && filters[filter](row))
    .sort(orders[order]);
  if (closeness && order === "use") rows.sort((one, other) => closeness.get(other.name)! - closeness.get(one.name)!);
  return { total: rows.length, skills: rows.slice(offset, offset + limit) };
}

/** How well each skill matches, by name. When none has all the words, those that routing would consider stand in. */
async function matching(workspace: Workspace, text: string): Promise<Map<string, number>> {
  const snapshot = await workspace.catalog.current();
  const key = skillKey(text);
  const words = [...new Set(key.split("-"))];
  const hasAll = (within: string): boolean => words.every((word) => within.includes(word));
  const texts = textsOf(snapshot);
  const found = snapshot.all().filter(({ position }) => hasAll(texts[position]!));
  if (found.length > 0) {
    return new Map(found.map((skill) => [skill.name, Number(skill.key === key) + Number(hasAll(skill.key))]));
  }
  const { candidates } = await workspace.router.route(text);
  const plausible = candidates.filter(({ score }) => score >= workspace.settings.minConfidence / 2);
  return new Map(plausible.map(({ name, score }) => [name, score]));
}

const searchTexts = new WeakMap<Snapshot, readonly string[]>();

function textsOf(snapshot: Snapshot): readonly string[] {
  const texts =
    searchTexts.get(snapshot) ??
    snapshot
      .all()
      .map(({ name, description, triggers, synonyms }) =>
        [name, description, ...triggers, ...synonyms].join("\n").normalize("NFKC").toLowerCase(),
      );
  searchTexts.set(snapshot, texts);
  return texts;
}
