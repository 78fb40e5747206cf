import type { Workspace } from "../../workspace/workspace.js";
import { archiveSkill } from "../lifecycle/archive.js";
import { carryOver } from "./carry-over.js";
import { findProposals, getProposal, mergedSkill, type Proposal } from "./proposals.js";
import { registerProposal } from "./register.js";

/** Registers what a person approved. A merge archives the other skill, and the skill's other proposals go on waiting. */
export async function keepProposal(workspace: Workspace, proposal: Proposal, reason: string): Promise<Proposal> {
  const store = await workspace.store();
  const waiting = await findProposals(store, { skill: proposal.key, status: "open" });
  const kept = await registerProposal(workspace, proposal, reason);
  for (const { id } of waiting) await carryOver(workspace, await getProposal(store, id));
  const merged = kept.kind === "merge" && (await workspace.catalog.current()).withKey(mergedSkill(kept)!);
  if (merged) {
    await archiveSkill(workspace, merged, `Merged into ${kept.skill}.`);
    workspace.notice(`${merged.name} was archived. \`repertoire restore ${merged.name}\` brings it back.`);
  }
  return kept;
}
