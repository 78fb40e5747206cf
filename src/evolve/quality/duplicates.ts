import { setImmediate } from "node:timers/promises";
import type { Environment } from "../../base/settings/environment.js";
import type { Settings } from "../../base/settings/settings.js";
import type { SkillProfile, Snapshot } from "../../library/catalog.js";
import { readBody } from "../../library/read-skill.js";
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

/** Does the reading that `findDuplicates` would, a skill at a time, so that a server answers requests meanwhile. */
export async function prepareDuplicates(snapshot: Snapshot, progress: Environment["progress"]): Promise<void> {
  let done = 0;
  for (const _ of building(snapshot)) {
    progress({ activity: "Comparing skills", done: ++done >> 1, total: snapshot.size });
    await setImmediate();
  }
}

function indexOf(snapshot: Snapshot): LikenessIndex {
  Array.from(building(snapshot));
  return indexes.get(snapshot)!;
}

/** Pauses twice for each skill. */
function* building(snapshot: Snapshot): Generator<void> {
  if (indexes.has(snapshot)) return;
  const index = new LikenessIndex();
  for (const profile of snapshot.all()) yield index.add({ description: profile.description, body: readBody(profile) });
  while (index.fileNext()) yield;
  indexes.set(snapshot, index);
}
