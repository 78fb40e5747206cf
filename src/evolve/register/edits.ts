import { existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { tryOr } from "../../base/errors.js";
import { firstOf } from "../../base/messages/catalogue.js";
import type { SkillProfile } from "../../library/catalog.js";
import { findChanges } from "../../library/change-log.js";
import { textOf } from "../../library/read-skill.js";
import type { SkillFile } from "../../library/skill-files.js";
import { skillFilesIn, storeFiles, versionOf } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { addedLines, changedFiles, differenceOf, type FolderDiff, rebase } from "./difference.js";
import { messages } from "./messages.js";
import { findProposals, isWaiting, type Proposal, type ProposalUpdate, updateProposal } from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import type { Guard } from "./state.js";

/** How a skill differs from the version that a proposal was made from. */
export interface SkillEdit {
  readonly version: string;
  readonly paths: readonly string[];
  readonly at: number;
  /** The proposal's change, made on the present text. Missing if the edit touched its lines, or has made it already. */
  readonly rebased?: FolderDiff;
}

/** Undefined if the skill is as it was, or is not in this library. */
export async function readEdit(workspace: Workspace, proposal: Proposal): Promise<SkillEdit | undefined> {
  const { key, parent, status } = proposal;
  const profile = (await workspace.catalog.current()).withKey(key);
  if (!parent || !profile || !(isWaiting(proposal) || status === "outdated")) return undefined;
  const present = tryOr(() => skillFilesIn(profile.path, workspace.settings), []);
  const version = versionOf(present);
  if (present.length === 0 || version === parent) return undefined;

  const store = await workspace.store();
  // With a shared database, this disk may merely be behind.
  const [latest] = await findChanges(store, { skill: key, limit: 1 });
  if (workspace.settings.database && latest && latest.to !== version) return undefined;

  const difference = await differenceOf(store, proposal);
  const paths = changedFiles({ ...difference, after: present }).map(({ path }) => path);
  const after = isMadeIn(present, difference) ? undefined : rebase(present, difference);
  return {
    version,
    paths,
    at: lastEditIn(profile.path, paths),
    rebased: after && { before: present, after },
  };
}

/** A file that is gone has the folder's time. */
export function lastEditIn(folder: string, paths: readonly string[]): number {
  const timeOf = (path: string): number =>
    (statSync(join(folder, path), { throwIfNoEntry: false }) ?? statSync(folder)).mtimeMs;
  return Math.floor(Math.max(...paths.map(timeOf)));
}

function isMadeIn(files: readonly SkillFile[], difference: FolderDiff): boolean {
  return changedFiles(difference).every(({ path, before, after }) => {
    const added = addedLines(textOf(before), textOf(after)).join("\n");
    return added && addedLines(textOf(files.find((file) => file.path === path)), added).length === 0;
  });
}

/** An agent reads no tests, so evidence outlasts an edit to them. */
export const keepsEvidence = ({ paths }: SkillEdit, { status }: Proposal): boolean =>
  status === "open" && paths.every((path) => path.startsWith("evals/"));

const NO_EVIDENCE = { verdict: "undecided", gate: null, gateKind: null, live: null } as const;

/** The update that moves a proposal onto its skill's present text, if that was edited and the change still fits. */
async function carryingOver(workspace: Workspace, proposal: Proposal): Promise<ProposalUpdate | undefined> {
  const edit = await readEdit(workspace, proposal);
  if (!edit?.rebased) return undefined;
  const store = await workspace.store();
  const [latest] = await findChanges(store, { skill: proposal.key, limit: 1 });

  return {
    status: "open",
    parent: await storeFiles(store, proposal.key, edit.rebased.before),
    candidate: await storeFiles(store, proposal.key, edit.rebased.after),
    afterChange: latest?.seq ?? 0,
    actor: workspace.actor,
    ...(keepsEvidence(edit, proposal) ? {} : { ...NO_EVIDENCE, reason: messages.carriedOver() }),
  };
}

/** Moves a proposal onto its skill's present text, under the same id. It comes back unchanged if it does not fit. */
export async function carryOver(workspace: Workspace, proposal: Proposal): Promise<Proposal> {
  const update = await carryingOver(workspace, proposal);
  return update ? updateProposal(await workspace.store(), proposal, update) : proposal;
}

/** For a decision: the proposal as carried over, and a guard that stores it so. A refused decision then changes nothing. */
export async function onPresentText(
  workspace: Workspace,
  stored: Proposal,
  guard: Guard,
): Promise<{ proposal: Proposal; guard: Guard }> {
  const update = await carryingOver(workspace, stored);
  if (!update) return { proposal: stored, guard };
  const { gateKind: _, ...carried } = { ...stored, ...update };
  return {
    proposal: { ...carried, verified: carried.verdict === "accept" },
    async guard(transaction) {
      await guard(transaction);
      await updateProposal(transaction, stored, update);
    },
  };
}

export async function carryOverAll(workspace: Workspace): Promise<void> {
  const waiting = await findProposals(await workspace.store(), { status: "open" });
  for (const proposal of waiting) await carryOver(workspace, proposal);
}

/** Another worktree may be on a branch without the change. A plugin's update lands in a new folder, as does a move. */
export function isItsFolder(profile: SkillProfile | undefined, { folder }: Proposal): profile is SkillProfile {
  if (!profile) return false;
  const { scope } = profile.root;
  return profile.path === folder || scope === "plugin" || (scope === "project" && !existsSync(folder));
}

/** A candidate holds its parent's other files, so after an edit to any of them its runs compare nothing. */
export async function endEditedProbations(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  for (const proposal of await findProposals(store, { status: "probation" })) {
    const profile = (await workspace.catalog.current()).withKey(proposal.key);
    const edit = isItsFolder(profile, proposal) && (await readEdit(workspace, proposal));
    if (!edit) continue;
    const reason = messages.probationEdited({ files: firstOf(edit.paths, 3) });
    await updateProposal(store, proposal, { status: "open", reason, actor: "probation" });
    workspace.notice(messages.about({ skill: proposal.skill, proposal: proposal.id, reason }));
    await publishProbation(workspace);
  }
}
