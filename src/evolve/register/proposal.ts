import type { Tables } from "../../base/store/store.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Comparison, Verdict } from "../gate/comparison.js";

/** A change that someone suggests, before anything has judged it. */
export interface Draft {
  /** The name of the skill to change or to make. */
  readonly skill: string;
  /** The whole folder, as it would be. */
  readonly files: readonly SkillFile[];
  /** The version that it was made from. Default: the skill as it stands. */
  readonly parent?: string | null;
  /** What it changes, in one line. */
  readonly summary: string;
  readonly rootCause?: string;
  /** Ids of the tasks that it was written from. */
  readonly evidence?: readonly string[];
  /** Ids of further failures with the same cause. */
  readonly related?: readonly string[];
  /** Who wrote it, such as `contrast`, `hint`, `model`, `correction` or `propose`. */
  readonly origin: string;
  /** The same for every wording of one idea, so that a refused idea stays refused. */
  readonly idea?: string;
}

/** `open` waits for trials or for review. `outdated`: the skill changed first. */
export type ProposalStatus = Tables["proposals"]["status"];

export interface Proposal {
  readonly id: string;
  readonly at: number;
  readonly updatedAt: number;
  /** The skill's name. */
  readonly skill: string;
  readonly key: string;
  /** Where the skill lay, or was to lie, when the proposal was opened. */
  readonly folder: string;
  /** Null for a new skill. */
  readonly parent: string | null;
  readonly candidate: string;
  readonly afterChange: number;
  readonly origin: string;
  readonly idea: string | null;
  readonly summary: string;
  readonly rootCause: string | null;
  /** Ids of the tasks that it was written from. */
  readonly evidence: readonly string[];
  readonly related: readonly string[];
  readonly status: ProposalStatus;
  /** `accept` comes only from trials or probation, never from a person's approval. */
  readonly verdict: Verdict;
  /** Whether it got past the free checks to an evaluator. */
  readonly tried: boolean;
  readonly verified: boolean;
  readonly registered: boolean;
  /** Why it stands where it does. */
  readonly reason: string;
  /** The gate's evidence, or probation's. */
  readonly gate: Comparison | null;
  readonly probation: { readonly since: number; readonly share: number } | null;
  /** Who last acted on it. */
  readonly actor: string;
}
