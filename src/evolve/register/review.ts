import { conflict } from "../../base/errors.js";
import { withSkillLock } from "../../library/change-log.js";
import { parseFiles } from "../../library/read-skill.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import type { Workspace } from "../../workspace/workspace.js";
import { archiveSkill } from "../lifecycle/archive.js";
import { duplicated } from "../verify/duplicates.js";
import { differenceOf } from "./difference.js";
import { carryOver, onPresentText } from "./edits.js";
import { addInstruction } from "./instructions.js";
import { messages, standings } from "./messages.js";
import { findProposals, getProposal, mergedSkill, type Proposal, updateProposal } from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import { fitsLibrary, registerProposal } from "./register.js";
import { decideProposal, type Guard, type Seen } from "./state.js";

const wasRefused = ({ status }: Proposal): boolean => status === "rejected" || status === "rolled-back";

/** Registers a proposal at a person's request. One that was rejected or rolled back takes `force`. */
export function approveProposal(
  workspace: Workspace,
  id: string,
  { force = false, seen }: Seen & { readonly force?: boolean } = {},
): Promise<Proposal> {
  return decideProposal(workspace, id, { seen }, async (stored, asSeen) => {
    const { key, status, reason } = stored;
    if (stored.registered && !(await fitsLibrary(workspace, stored))) return stored;
    if (wasRefused(stored) && !force) {
      throw conflict(messages.wasRefused({ proposal: id, status, standing: standings[status](), reason }));
    }
    if (stored.kind === "instructions") return addInstruction(workspace, stored, asSeen);
    const { proposal, guard } = await onPresentText(workspace, stored, asSeen);
    const difference = await differenceOf(await workspace.store(), proposal);
    parseFiles(difference.after, key);
    // A duplicate may have been registered while this one waited.
    const duplicate = proposal.status === "open" && !force && (await duplicated({ ...difference, key }, workspace));
    if (duplicate) throw conflict(messages.isDuplicate({ proposal: id, reason: duplicate }));
    return keep(workspace, proposal, guard);
  });
}

/** A merge archives the other skill, and the skill's other proposals go on waiting, off probation. */
async function keep(workspace: Workspace, proposal: Proposal, guard: Guard): Promise<Proposal> {
  const store = await workspace.store();
  const waiting = await findProposals(store, { skill: proposal.key, status: ["open", "probation"] });
  const reason = messages[proposal.verified ? "approvedVerified" : "approvedUnverified"]({ actor: workspace.actor });
  const kept = await registerProposal(workspace, proposal, reason, guard);
  for (const { id } of waiting) await carryOver(workspace, await getProposal(store, id));
  const merged = kept.kind === "merge" && (await workspace.catalog.current()).withKey(mergedSkill(kept)!);
  if (merged) {
    await archiveSkill(workspace, merged, messages.mergedInto({ skill: kept.skill }));
    workspace.notice(messages.archivedByMerge({ skill: merged.name }));
  }
  return kept;
}

/** Refuses a proposal for good: its idea is not drafted again. A further refusal only adds its reason. */
export function rejectProposal(workspace: Workspace, id: string, why?: string, seen: Seen = {}): Promise<Proposal> {
  const { actor } = workspace;
  const reason = why ? messages.rejectedBecause({ actor, reason: why }) : messages.rejected({ actor });
  return decideProposal(workspace, id, seen, async ({ key }, guard) => {
    const rejected = await withSkillLock(await workspace.store(), key, async (transaction) => {
      await guard(transaction);
      const now = await getProposal(transaction, id);
      if (now.registered) {
        throw conflict(messages.alreadyRegistered({ proposal: id, skill: now.skill, status: now.status }));
      }
      if (!wasRefused(now)) return updateProposal(transaction, now, { status: "rejected", reason, actor });
      const both = messages.rejectedAgain({ earlier: now.reason, later: reason });
      return why ? updateProposal(transaction, now, { reason: both }) : now;
    });
    withdrawAnnouncement(workspace.home, id);
    await publishProbation(workspace);
    return rejected;
  });
}
