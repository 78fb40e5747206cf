import { RepertoireError } from "../../base/errors.js";
import { percent } from "../../base/text.js";
import { withSkillLock } from "../../library/skill-lock.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Proposal } from "../register/proposal.js";
import { findProposals, getProposal, updateProposal } from "../register/proposals.js";
import { changedSince, fitsLibrary } from "../register/register.js";
import { publishProbation } from "./publish.js";

/** Lets a candidate serve a random share of live runs beside its parent. The skill's folder stays as it is. */
export async function startProbation(workspace: Workspace, id: string, share?: number): Promise<Proposal> {
  const store = await workspace.store();
  const proposal = await getProposal(store, id);
  if (proposal.status === "probation") return proposal;
  if (proposal.status !== "open") throw new RepertoireError("conflict", `Proposal ${id} is ${proposal.status}.`);
  if (!proposal.parent) {
    throw new RepertoireError(
      "conflict",
      `${proposal.skill} is a new skill, so there is no parent to serve beside. Approve it, or verify it with an evaluator.`,
    );
  }
  if (!(await fitsLibrary(workspace, proposal))) throw changedSince(proposal);

  const probation = { since: Date.now(), share: share ?? workspace.settings.probationShare };
  const reason = `On probation: it serves ${percent(probation.share)} of live runs.`;
  const started = await withSkillLock(store, proposal.key, async (transaction) => {
    const running = await findProposals(transaction, { skill: proposal.key, status: "probation" });
    const other = running.find(({ parent }) => parent === proposal.parent);
    if (other && other.id !== id) {
      throw new RepertoireError("conflict", `${proposal.skill} already has proposal ${other.id} on probation.`);
    }
    return updateProposal(transaction, proposal, { status: "probation", probation, reason, actor: workspace.actor });
  });
  withdrawAnnouncement(workspace.home, id);
  await publishProbation(workspace);
  return started;
}
