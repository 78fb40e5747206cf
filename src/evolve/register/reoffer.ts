import { findChanges } from "../../library/change-log.js";
import { installerOf } from "../../library/provenance.js";
import { textOf } from "../../library/read-skill.js";
import { readSkillFiles, type SkillFile } from "../../library/skill-files.js";
import { versionOf } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { addedLines, changedFiles, differenceOf, type FolderDiff, reapplied, rebase } from "./difference.js";
import { isItsFolder } from "./edits.js";
import { messages } from "./messages.js";
import { openProposal } from "./open-proposal.js";
import { findProposals, type Proposal, updateProposal } from "./proposals.js";
import { fitsLibrary } from "./register.js";

/** Registered changes that are no longer in their skill, because its installer has replaced the folder; oldest first. */
export async function findLostChanges(workspace: Workspace): Promise<Proposal[]> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const lost: Proposal[] = [];
  for (const proposal of (await findProposals(store, { status: "registered" })).reverse()) {
    const profile = snapshot.withKey(proposal.key);
    if (!proposal.parent || !isItsFolder(profile, proposal) || !installerOf(workspace, profile)) continue;
    const files = readSkillFiles(profile.path, workspace.settings);
    const [latest] = await findChanges(store, { skill: proposal.key, limit: 1 });
    if (latest?.to !== versionOf(files) && !containsChange(files, await differenceOf(store, proposal)))
      lost.push(proposal);
  }
  return lost;
}

function containsChange(files: readonly SkillFile[], difference: FolderDiff): boolean {
  return changedFiles(difference).every(({ path, before, after }) => {
    const now = textOf(files.find((file) => file.path === path));
    const added = addedLines(textOf(before), textOf(after));
    // A change that adds no line, such as a new order of steps, is lost if it can be made again.
    return added.length > 0
      ? addedLines(now, added.join("\n")).length === 0
      : !reapplied(now, textOf(before), textOf(after));
  });
}

/** Says which changes an update undid, and proposes each skill's again on top of the updated text. */
export async function reofferLostChanges(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const lost = await findLostChanges(workspace);
  for (const key of new Set(lost.map((proposal) => proposal.key))) {
    let files = readSkillFiles(snapshot.get(key).path, workspace.settings);
    const carried: Proposal[] = [];
    for (const proposal of lost.filter((other) => other.key === key)) {
      const rebased = rebase(files, await differenceOf(store, proposal));
      if (rebased) carried.push(proposal);
      files = rebased ?? files;
      const reason = messages[rebased ? "lostAndReoffered" : "lostForGood"]({ proposal: proposal.id });
      await updateProposal(store, proposal, { status: "outdated", reason });
      workspace.notice(messages.about({ skill: proposal.skill, proposal: proposal.id, reason }));
    }
    if (carried.length === 0) continue;
    const { origin, rootCause } = carried[0]!;
    const summary = messages.again({ summaries: carried.map((proposal) => proposal.summary) });
    const evidence = carried.flatMap((proposal) => proposal.evidence);
    await openProposal(workspace, { skill: key, files, summary, origin, evidence, rootCause: rootCause ?? undefined });
  }
}

/** Retires the proposals whose skill was edited. */
export async function retireOutdated(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  for (const proposal of await findProposals(store, { status: "open" })) {
    if (!isItsFolder(snapshot.withKey(proposal.key), proposal) || (await fitsLibrary(workspace, proposal))) continue;
    await updateProposal(store, proposal, { status: "outdated", reason: messages.skillEdited() });
  }
}
