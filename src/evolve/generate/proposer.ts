import type { Patch } from "../../skill/patch/patch.js";
import type { RootCause } from "../reflect/cause.js";
import type { Draft as AnyDraft } from "../register/proposal.js";

/** A change that reflection suggests. Its `skill` is a key, and the first of its `evidence` is a failure. */
export interface Draft extends Required<AnyDraft> {
  /** Empty for a new skill. */
  readonly patches: readonly Patch[];
  readonly rootCause: RootCause;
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
