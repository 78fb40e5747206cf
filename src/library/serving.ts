import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { messageOf } from "../base/errors.js";
import { readJsonIfIntact, writeAtomically } from "../base/files.js";
import { contentHash } from "../base/hash.js";
import type { Environment } from "../base/settings/environment.js";
import type { Skill, SkillProfile } from "./catalog.js";
import { readSkill } from "./read-skill.js";
import { finishAbandonedWrites } from "./write-folder.js";

/** A candidate on probation. The database holds the truth; this copy spares a prompt from opening it. */
export interface Split {
  readonly skill: string;
  readonly parent: string;
  /** Of the parent's SKILL.md: once that is edited, the candidate no longer serves. */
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

function splitOf(home: string, profile: SkillProfile): Split | undefined {
  // A team server's probations lie beside the copy of its skills.
  const keptIn = profile.root.scope === "team" ? dirname(profile.root.path) : home;
  return readSplits(keptIn).find(
    ({ skill, parentHash }) => skill === profile.key && parentHash === profile.contentHash,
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
export function serveSkill({ home, notice }: Environment, profile: SkillProfile, session?: string): Skill {
  try {
    finishAbandonedWrites(home);
  } catch (error) {
    notice(`An interrupted change to a skill could not be completed: ${messageOf(error)}`);
  }
  const split = splitOf(home, profile);
  if (!split || !existsSync(split.folder)) return readSkill(profile);
  const version = drawVersion(split, session);
  return { ...readSkill(profile, version === split.candidate ? split.folder : profile.path), version };
}
