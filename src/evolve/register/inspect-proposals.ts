import { finishChanges } from "../../library/changes.js";
import { recordKey } from "../../library/names.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { reasonsForReview } from "./approval.js";
import { differenceOf, unifiedDiff } from "./difference.js";
import type { Proposal } from "./proposals.js";
import { findProposals, getProposal, type ProposalFilter } from "./proposals.js";

export interface ProposalDetails extends Proposal {
  /** A unified diff of every changed file. */
  readonly diff: string;
  /** The recorded tasks that it was written from. */
  readonly failures: readonly Task[];
  /** Why it needs a person's approval even once it is verified. */
  readonly holds: readonly string[];
}

const FAILURES_SHOWN = 50;

/** Newest first. The filter's `skill` is a name in any spelling. */
export async function listProposals(workspace: Workspace, { skill, ...filter }: ProposalFilter): Promise<Proposal[]> {
  await finishChanges(workspace);
  const key = skill && recordKey(await workspace.catalog.current(), skill);
  return findProposals(await workspace.store(), { ...filter, skill: key });
}

export async function showProposal(workspace: Workspace, id: string): Promise<ProposalDetails> {
  const store = await workspace.store();
  const proposal = await getProposal(store, id);
  const waiting = proposal.status === "open" || proposal.status === "probation";
  return {
    ...proposal,
    diff: unifiedDiff(await differenceOf(store, proposal)),
    failures: await findTasks(store, { ids: proposal.evidence.slice(0, FAILURES_SHOWN) }),
    holds: waiting ? await reasonsForReview(workspace, proposal) : [],
  };
}
