import type { SkillProfile, Snapshot } from "../library/catalog.js";
import { readSkill } from "../library/read-skill.js";
import type { Settings } from "../settings/settings.js";
import { LikenessIndex, type SkillText } from "./likeness.js";

type Limits = Pick<Settings, "duplicateSimilarity">;

export interface Duplicate {
  readonly profile: SkillProfile;
  /** From 0 to 1. */
  readonly similarity: number;
}

const indexes = new WeakMap<Snapshot, LikenessIndex>();

/**
 * The library's skills that are too like a candidate, or like one of its own skills; the likest first.
 * The first call on a snapshot reads every skill.
 */
export function findDuplicates(snapshot: Snapshot, skill: SkillText | SkillProfile, limits: Limits): Duplicate[] {
  return indexOf(snapshot)
    .nearest("position" in skill ? skill.position : skill)
    .filter(({ similarity }) => similarity >= limits.duplicateSimilarity)
    .map(({ position, similarity }) => ({ profile: snapshot.at(position), similarity }));
}

function indexOf(snapshot: Snapshot): LikenessIndex {
  let index = indexes.get(snapshot);
  if (index) return index;
  index = new LikenessIndex();
  for (const profile of snapshot.all()) index.add({ description: profile.description, body: bodyOf(profile) });
  indexes.set(snapshot, index);
  return index;
}

function bodyOf(profile: SkillProfile): string {
  try {
    return readSkill(profile).body;
  } catch {
    // The file changed since the scan, which reports it next time. Its description still counts.
    return "";
  }
}
