import type { Proposal, ProposalStatus } from "../evolve/register/proposal.js";
import type { Rollback, RollbackOptions } from "../evolve/register/rollback.js";
import type { ProposalDetails } from "../operations/review/operations.js";
import type { Workspace } from "../workspace/workspace.js";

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
  const load = async () => ({
    ...(await import("../operations/operation.js")),
    ...(await import("../operations/review/operations.js")),
  });
  return {
    proposals: (filter = {}) => load().then(({ perform, proposals }) => perform(workspace, proposals, filter)),
    proposal: (id) => load().then(({ perform, showProposal }) => perform(workspace, showProposal, { id })),
    approve: (id, options) => load().then(({ perform, approve }) => perform(workspace, approve, { ...options, id })),
    reject: (id, reason) => load().then(({ perform, reject }) => perform(workspace, reject, { id, reason })),
    rollback: (skill, options) =>
      load().then(({ perform, rollback }) => perform(workspace, rollback, { ...options, skill })),
    pin: (skill, pinned) => load().then(({ perform, pin }) => perform(workspace, pin, { skill, pinned })),
  };
}
