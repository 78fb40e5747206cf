import { brief } from "../base/text.js";
import type { SkillProfile } from "../library/catalog.js";
import { readBody } from "../library/read-skill.js";
import { skillKey } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";
import { librarySummary, needsAttention, type SkillRow } from "./skill-rows.js";
import { placeOf, wordsIn, wordsOfSkills } from "./skill-words.js";

const EXCERPT_CHARACTERS = 300;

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

export interface FoundSkill extends SkillRow {
  /** The line of its text that has a word which its name and description lack. */
  readonly excerpt?: string;
}

export async function searchSkills(
  workspace: Workspace,
  { text, filter, order, offset, limit }: SkillSearch,
): Promise<{ total: number; skills: FoundSkill[] }> {
  const closeness = text.trim() ? await matching(workspace, text) : undefined;
  const rows = [...(await librarySummary(workspace)).rows.values()]
    .filter((row) => (closeness?.has(row.name) ?? true) && filters[filter](row))
    .sort(orders[order]);
  if (closeness && order === "use") rows.sort((one, other) => closeness.get(other.name)! - closeness.get(one.name)!);
  const snapshot = await workspace.catalog.current();
  const shown = (row: SkillRow): FoundSkill => ({ ...row, excerpt: excerptFor(text, snapshot.find(row.name)) });
  return { total: rows.length, skills: rows.slice(offset, offset + limit).map(shown) };
}

/** How well each skill matches, by name. When none has all the words, those that routing would consider stand in. */
async function matching(workspace: Workspace, text: string): Promise<Map<string, number>> {
  const snapshot = await workspace.catalog.current();
  const words = wordsIn(text);
  const found = new Map<string, number>();
  for (const [position, skill] of (words.length > 0 ? await wordsOfSkills(snapshot) : []).entries()) {
    const places = words.map((word) => placeOf(word, skill));
    if (places.includes(-1)) continue;
    const { name } = snapshot.at(position);
    found.set(name, Number(skillKey(name) === skillKey(text)) - Math.max(...places));
  }
  if (found.size > 0) return found;
  const { candidates } = await workspace.router.route(text);
  const plausible = candidates.filter(({ score }) => score >= workspace.settings.minConfidence / 2);
  return new Map(plausible.map(({ name, score }) => [name, score]));
}

function excerptFor(text: string, profile: SkillProfile | undefined): string | undefined {
  const has = (line: string, word: string): boolean => wordsIn(line).some((each) => each.includes(word));
  const unseen = profile && wordsIn(text).find((word) => !has(`${profile.name} ${profile.description}`, word));
  if (!unseen) return undefined;
  const lines = [...readBody(profile).split(/\n|(?<=[。；]|\. )/), ...profile.triggers, ...profile.synonyms];
  const line = lines.find((each) => has(each, unseen));
  return line && brief(line.replace(/^[\s#>|*-]+|\*\*/g, ""), EXCERPT_CHARACTERS);
}
