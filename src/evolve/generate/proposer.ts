import type { SkillFile } from "../../library/skill-files.js";
import type { Patch } from "../../skill/patch/patch.js";
import type { RootCause } from "../reflect/cause.js";

/** A change that nothing has judged yet. */
export interface Draft {
  /** The skill's key. */
  readonly skill: string;
  /** The version that was patched; a new skill has none. */
  readonly parent?: string;
  /** The whole folder as it would be. */
  readonly files: readonly SkillFile[];
  /** Empty for a new skill. */
  readonly patches: readonly Patch[];
  readonly rootCause: RootCause;
  /** What was seen and what is changed, for a person. */
  readonly summary: string;
  /** Names the idea apart from its wording, so that a refused one can be remembered. */
  readonly idea: string;
  /** Ids of the few tasks that it was written from, a failure first. */
  readonly evidence: readonly string[];
  /** Ids of further failures with the same cause, which it was not written from. */
  readonly related: readonly string[];
  readonly origin: "contrast" | "hint" | "model";
}

export interface ProposalRequest {
  /** Only these skills, by key. New skills are then not proposed. */
  readonly skills?: readonly string[];
  /** Whether an idea was refused or is already waiting. It is then skipped before any model is paid for. */
  readonly isKnown?: (idea: string) => boolean;
  readonly signal?: AbortSignal;
}

/** Why a draft was turned back. */
export interface Objection {
  readonly reason: string;
  /** The text of the tasks that it broke or did not repair. */
  readonly tasks: readonly string[];
  /** Counts from 1. */
  readonly attempt: number;
}

/** Turns recorded failures into drafts. It writes nothing to the library. */
export interface Proposer {
  /** The best supported first. Several may patch one version of a skill: once one is registered, ask again. */
  propose(request?: ProposalRequest): Promise<Draft[]>;
  /** Another way to make the same repair to the same parent, or nothing if there is none. */
  rewrite(draft: Draft, objection: Objection): Promise<Draft | undefined>;
}
