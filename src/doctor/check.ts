import type { Text } from "../base/messages/message.js";
import type { Skill, SkillProfile, Snapshot } from "../library/catalog.js";
import type { Outline } from "../skill/skill.js";
import type { Workspace } from "../workspace/workspace.js";

/** `error`: something does not work. `warning`: it may not. `suggestion`: it could work better. */
export type Severity = "error" | "warning" | "suggestion";

export interface Remark {
  readonly severity: Severity;
  /** What is wrong and what would fix it. */
  readonly message: Text;
}

export interface Finding extends Remark {
  /** The id of the check that made it. */
  readonly check: string;
  readonly skill?: string;
  readonly path?: string;
}

interface Check {
  /** Such as `missing-file`. */
  readonly id: string;
  /** Heads its findings in the report, such as "Missing scripts and references". */
  readonly title: Text;
  /** What fixing one finding is worth, from 0 for a matter of form to 100 for something that does not work. */
  readonly gain: number;
}

export interface Examined {
  readonly workspace: Workspace;
  readonly snapshot: Snapshot;
  readonly skill: Skill;
  readonly outline: Outline;
}

/** Looks at one skill. */
export interface SkillCheck extends Check {
  run(examined: Examined): readonly Remark[];
}

/** Looks at the library as a whole, or at what surrounds it. */
export interface LibraryCheck extends Check {
  run(workspace: Workspace, snapshot: Snapshot): Promise<readonly Omit<Finding, "check">[]>;
}

/** How many names a finding lists. */
export const NAMES_SHOWN = 5;

/** A suggestion that a check of the whole library makes for one skill. */
export function suggestionFor({ name, file }: SkillProfile, message: Text): Omit<Finding, "check"> {
  return { severity: "suggestion", skill: name, path: file, message };
}
