import type { SkillRoot } from "../hosts/skill-root.js";
import type { Diagnostic, ParsedSkill } from "../skill/skill.js";
import type { Reading } from "./scan/read-entry.js";

/** What is known of a skill without opening its file. */
export interface SkillProfile extends Reading {
  /** Its place in the snapshot that it came from. */
  readonly position: number;
  /** What records know it by: `skillKey(name)` and, for a project's skill, a suffix that stands for the project. */
  readonly key: string;
  /** The skill's folder. */
  readonly path: string;
  /** Its SKILL.md. */
  readonly file: string;
  readonly root: SkillRoot;
  /** The folders of other hosts that hold the same SKILL.md, and so the same skill. */
  readonly copies?: readonly string[];
  /** It belongs to a project that the user has not trusted. */
  readonly untrusted?: boolean;
}

/** A skill read from its file just now. */
export interface Skill extends ParsedSkill {
  readonly profile: SkillProfile;
  /** All of SKILL.md. */
  readonly text: string;
  /** Where its scripts and references lie: the profile's path, unless a stored version serves. */
  readonly folder: string;
  /** Set when a stored version serves, as on probation. */
  readonly version?: string;
}

/** The library at one moment. It never changes; `Catalog.current` gives a new one when the files have. */
export interface Snapshot {
  readonly size: number;
  /** Names the set of skill folders. Caches that follow this library are filed under it. */
  readonly id: string;
  /** Changes whenever a skill's SKILL.md or position does. */
  readonly fingerprint: string;
  readonly roots: readonly SkillRoot[];
  readonly diagnostics: readonly Diagnostic[];
  /** Profiles are decoded on demand, so prefer these three to `all` in front of a prompt. */
  at(position: number): SkillProfile;
  /** By name in any spelling, `plugin:name`, folder name or key. */
  find(name: string): SkillProfile | undefined;
  /** For a stored key, which `find` might take for the name of a project's skill. */
  withKey(key: string): SkillProfile | undefined;
  /** Like `find`, but throws an error that names the nearest skill. */
  get(name: string): SkillProfile;
  all(): readonly SkillProfile[];
  /** By position. */
  keys(): readonly string[];
  contentHashes(): readonly string[];
  /** Positions of the skills that are manual-only or switched off. */
  readonly manualOnly: ReadonlySet<number>;
  /** Positions of the skills that apply only to some paths. */
  readonly scoped: ReadonlySet<number>;
  /** Positions of the skills that are pinned as resident and allowed to be, in a stable order. */
  readonly residents: readonly number[];
  /** Positions by lower-case stage. */
  readonly stages: ReadonlyMap<string, readonly number[]>;
  /** The summed cost of every body, and of listing every name and description. */
  readonly tokens: { readonly bodies: number; readonly descriptions: number };
}

export interface Catalog {
  /** The library as the files now stand. Cheap when nothing changed. */
  current(): Promise<Snapshot>;
  /** Makes the next `current` look at every file. Call it after writing to a skills folder. */
  invalidate(): void;
  /** Adds the skills that a monorepo keeps in the folders above these files. */
  lookNear(files: readonly string[]): void;
  close(): void;
}
