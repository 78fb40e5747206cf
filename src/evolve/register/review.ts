import { RepertoireError } from "../../base/errors.js";
import { redact } from "../../base/redact.js";
import { finishChanges } from "../../library/changes.js";
import { parseFiles } from "../../library/parse-files.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import type { Workspace } from "../../workspace/workspace.js";
import { publishProbation } from "../probation/publish.js";
import { duplicated } from "../verify/duplicates.js";
import { differenceOf } from "./difference.js";
import type { Proposal } from "./proposal.js";
import { getProposal, updateProposal } from "./proposals.js";
import { fitsLibrary, registerProposal } from "./register.js";

/** Registers a proposal on a person's word. One that was refused takes `force`. */
export async function approveProposal(workspace: Workspace, id: string, force = false): Promise<Proposal> {
  await finishChanges(workspace);
  const store = await workspace.store();
  const proposal = await getProposal(store, id);
  if (proposal.registered && !(await fitsLibrary(workspace, proposal))) return proposal;
  if (proposal.status === "rejected" && !force) {
    throw new RepertoireError(
      "conflict",
      `Proposal ${id} was rejected: ${proposal.reason} Pass --force to overrule that.`,
    );
  }
  const difference = await differenceOf(store, proposal);
  parseFiles(difference.after, proposal.key);
  // A twin may have been registered while this one waited.
  const twin =
    proposal.status === "open" && !force && (await duplicated({ ...difference, key: proposal.key }, workspace));
  if (twin) throw new RepertoireError("conflict", `${twin} Or pass --force.`);
  const how = proposal.verified ? "Verified, and approved" : "Not verified, but approved";
  return registerProposal(workspace, proposal, `${how} by ${workspace.actor}.`);
}

/** Refuses a proposal for good: its idea is not drafted again. */
export async function rejectProposal(workspace: Workspace, id: string, why?: string): Promise<Proposal> {
  const store = await workspace.store();
  const reason = `Rejected by ${workspace.actor}${why ? `: ${redact(why)}` : "."}`;
  let proposal = await getProposal(store, id);
  if (!proposal.registered) {
    proposal = await updateProposal(store, proposal, { status: "rejected", reason, actor: workspace.actor });
  }
  if (proposal.registered) {
    throw new RepertoireError(
      "conflict",
      `Proposal ${id} is registered. \`repertoire rollback ${proposal.key}\` undoes it.`,
    );
  }
  withdrawAnnouncement(workspace.home, id);
  await publishProbation(workspace);
  return proposal;
}
