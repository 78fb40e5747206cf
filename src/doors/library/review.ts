import type { Proposal, ProposalStatus } from "../../evolve/register/proposal.js";
import type { Rollback, RollbackOptions } from "../../evolve/register/rollback.js";
import { perform } from "../../operations/operation.js";
import type { ProposalDetails } from "../../operations/review/operations.js";
import type { Workspace } from "../../workspace/workspace.js";

const operations = (): Promise<typeof import("../../operations/review/operations.js")> =>
  import("../../operations/review/operations.js");

export interface ApproveOptions {
  /** Lets live runs decide, in place of registering it now. */
  readonly probation?: boolean;
  /** The share of live runs that it serves on probation. Default: the `probationShare` setting. */
  readonly share?: number;
  /** Registers it although it was rejected. */
  readonly force?: boolean;
}

export interface ReviewApi {
  /** Proposed changes, newest first. */
  proposals(filter?: { skill?: string; status?: ProposalStatus; limit?: number }): Promise<{ proposals: Proposal[] }>;
  /** One proposal with its diff, the failures behind it and its evidence. */
  proposal(id: string): Promise<ProposalDetails>;
  approve(id: string, options?: ApproveOptions): Promise<Proposal>;
  reject(id: string, reason?: string): Promise<Proposal>;
  /** Restores the version before, byte for byte. */
  rollback(skill: string, options?: RollbackOptions): Promise<Rollback>;
  /** Keeps a skill from being changed or archived without a person's word. */
  pin(skill: string, pinned?: boolean): Promise<{ skill: string; pinned: boolean }>;
}

export function reviewApi(workspace: Workspace): ReviewApi {
  return {
    proposals: async (filter = {}) => perform(workspace, (await operations()).proposals, filter),
    proposal: async (id) => perform(workspace, (await operations()).showProposal, { id }),
    approve: async (id, options) => perform(workspace, (await operations()).approve, { ...options, id }),
    reject: async (id, reason) => perform(workspace, (await operations()).reject, { id, reason }),
    rollback: async (skill, options) => perform(workspace, (await operations()).rollback, { ...options, skill }),
    pin: async (skill, pinned) => perform(workspace, (await operations()).pin, { skill, pinned }),
  };
}
