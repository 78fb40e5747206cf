import type { SkillFields } from "../../skill/skill.js";

/** What one reading of a SKILL.md gave. */
export interface Reading extends SkillFields {
  /** Of SKILL.md alone. A version, in contrast, covers the whole folder. */
  readonly contentHash: string;
  /** The estimated cost of its body. */
  readonly tokens: number;
  /** The estimated cost of its line in a listing of names and descriptions. */
  readonly listingTokens: number;
  /** Where the body starts in the text of SKILL.md. */
  readonly bodyStart: number;
}

/** One SKILL.md that a scan found, whether or not it became a skill. */
export interface Entry {
  readonly file: string;
  /** Where the file really is, if it is itself a link. */
  readonly target?: string;
  /** The place of its root among the roots. */
  readonly root: number;
  /** Null when the path changed too lately for its stamp to be trusted. */
  readonly stamp: number | null;
  readonly policyStamp: number | null;
  /** Missing when the file cannot be a skill; `problems` then says why. */
  readonly reading?: Reading;
  readonly problems: readonly string[];
}
