import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { textOf, tryOr } from "../base/errors.js";
import { readJsonIfIntact, writeAtomically } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import type { Environment } from "../base/settings/environment.js";
import type { Skill, SkillProfile } from "./catalog.js";
import { readSkill } from "./read-skill.js";
import { messages } from "./version-messages.js";
import { versionIn } from "./versions.js";
import { finishAbandonedWrites } from "./write-folder.js";

/** A candidate on probation. The database holds the truth; this copy spares a prompt from opening it. */
export interface Split {
  readonly skill: string;
  readonly parent: string;
  /** Of the parent's SKILL.md. */
  readonly parentHash: string;
  readonly candidate: string;
  /** Holds the candidate's files. */
  readonly folder: string;
  readonly share: number;
}

const splitsFile = (home: string): string => join(home, "cache", "probation.json");

export function readSplits(home: string): readonly Split[] {
  if (!existsSync(splitsFile(home))) return [];
  return (readJsonIfIntact(splitsFile(home)) as { splits?: Split[] } | undefined)?.splits ?? [];
}

export function writeSplits(home: string, splits: readonly Split[]): void {
  if (JSON.stringify(splits) === JSON.stringify(readSplits(home))) return;
  writeAtomically(splitsFile(home), JSON.stringify({ format: 1, splits }));
}

/** Once any of the parent's files is edited, the candidate no longer serves. */
function splitOf({ home, settings }: Environment, profile: SkillProfile): Split | undefined {
  // A team server's probations lie beside the copy of its skills. That lacks their hidden files, so it has other versions.
  const isCopy = profile.root.scope === "team";
  return readSplits(isCopy ? dirname(profile.root.path) : home).find(
    ({ skill, parent, parentHash }) =>
      skill === profile.key &&
      parentHash === profile.contentHash &&
      (isCopy || tryOr(() => versionIn(profile.path, settings), null) === parent),
  );
}

/** The version that a session gets: a fair draw, and always the same one. Without a session, a fresh draw. */
export function drawVersion(split: Pick<Split, "parent" | "candidate" | "share">, session?: string): string {
  const draw = session
    ? Number.parseInt(contentHash(`${split.candidate} ${session}`).slice(0, 8), 16) / 2 ** 32
    : Math.random();
  return draw < split.share ? split.candidate : split.parent;
}

/** The text that an agent gets for a skill. Calls with one `session` agree on which version serves. */
export function serveSkill(environment: Environment, profile: SkillProfile, session?: string): Skill {
  const { home, notice } = environment;
  try {
    finishAbandonedWrites(home);
  } catch (error) {
    notice(messages.unfinished({ reason: textOf(error) }));
  }
  const split = splitOf(environment, profile);
  if (!split || !existsSync(split.folder)) return readSkill(profile);
  const version = drawVersion(split, session);
  return { ...readSkill(profile, version === split.candidate ? split.folder : profile.path), version };
}
