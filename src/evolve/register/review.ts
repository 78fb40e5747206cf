import { conflict, notFound } from "../../base/errors.js";
import { redact } from "../../base/redact.js";
import { type Change, findChanges } from "../../library/change-log.js";
import { changeSkill, finishChanges } from "../../library/changes.js";
import { listedIn, storedKey } from "../../library/names.js";
import { parseFiles } from "../../library/read-skill.js";
import { hasVersion, versionIn } from "../../library/versions.js";
import { withdrawAnnouncement } from "../../records/announcements.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { duplicated } from "../verify/duplicates.js";
import { reasonsForReview } from "./approval.js";
import { carryOver } from "./carry-over.js";
import { differenceOf, unifiedDiff } from "./difference.js";
import { addInstruction, isInstructionsFile, rollBackInstruction } from "./instructions.js";
import { keepProposal } from "./keep.js";
import {
  findProposals,
  getProposal,
  type Proposal,
  type ProposalFilter,
  updateProposal,
  wrongStatus,
} from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import { fitsLibrary } from "./register.js";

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
export async function listProposals(
  workspace: Workspace,
  { skill, status, limit }: ProposalFilter,
): Promise<Proposal[]> {
  await finishChanges(workspace);
  const key = skill && (await storedKey(workspace, skill));
  const isListed = listedIn(workspace);
  const proposals = await findProposals(await workspace.store(), { status, skill: key });
  return proposals.filter(({ key }) => isListed(key)).slice(0, limit);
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

/** Registers a proposal at a person's request. One that was refused takes `force`. */
export async function approveProposal(workspace: Workspace, id: string, force = false): Promise<Proposal> {
  await finishChanges(workspace);
  const store = await workspace.store();
  const proposal = await carryOver(workspace, await getProposal(store, id));
  if (proposal.registered && !(await fitsLibrary(workspace, proposal))) return proposal;
  if (proposal.status === "rejected" && !force) {
    throw conflict(`Proposal ${id} was rejected: ${proposal.reason} Pass --force to overrule that.`, {
      proposal: id,
      status: proposal.status,
    });
  }
  if (proposal.kind === "instructions") return addInstruction(workspace, proposal);
  const difference = await differenceOf(store, proposal);
  parseFiles(difference.after, proposal.key);
  // A duplicate may have been registered while this one waited.
  const duplicate =
    proposal.status === "open" && !force && (await duplicated({ ...difference, key: proposal.key }, workspace));
  if (duplicate) throw conflict(`${duplicate} Or pass --force.`, { proposal: id });
  const how = proposal.verified ? "Verified, and approved" : "Not verified, but approved";
  return keepProposal(workspace, proposal, `${how} by ${workspace.actor}.`);
}

/** Refuses a proposal for good: its idea is not drafted again. */
export async function rejectProposal(workspace: Workspace, id: string, why?: string): Promise<Proposal> {
  const store = await workspace.store();
  const reason = `Rejected by ${workspace.actor}${why ? `: ${redact(why)}` : "."}`;
  let proposal = await getProposal(store, id);
  if (!proposal.registered) {
    proposal = await updateProposal(store, proposal, { status: "rejected", reason, actor: workspace.actor });
  }
  if (proposal.registered) throw wrongStatus(proposal, `\`repertoire rollback ${proposal.skill}\` undoes it.`);
  withdrawAnnouncement(workspace.home, id);
  await publishProbation(workspace);
  return proposal;
}

export interface RollbackOptions {
  /** A stored version to go to. Default: the one before the latest change. */
  readonly to?: string;
  /** Rolls back although the skill was edited since. The edit is kept as a stored version. */
  readonly force?: boolean;
}

export interface Rollback {
  readonly skill: string;
  readonly from: string | null;
  /** Null when a new skill was taken out again. */
  readonly to: string | null;
  /** The proposal that was undone. */
  readonly proposal: string | null;
}

/** Restores the version before, byte for byte. Each call goes back one more; a probation is ended first. */
export async function rollBack(workspace: Workspace, name: string, options: RollbackOptions = {}): Promise<Rollback> {
  if (isInstructionsFile(name)) return rollBackInstruction(workspace, name);
  await finishChanges(workspace);
  const store = await workspace.store();
  const { key, name: skill, path } = (await workspace.catalog.current()).get(name);
  const { actor } = workspace;
  const reason = `Rolled back by ${actor}.`;
  const rolledBack = { status: "rolled-back", reason, actor } as const;
  const from = versionIn(path, workspace.settings);

  const [trial] = await findProposals(store, { skill: key, status: "probation" });
  if (trial && !options.to) {
    await updateProposal(store, trial, rolledBack);
    await publishProbation(workspace);
    return { skill, from: trial.candidate, to: from, proposal: trial.id };
  }

  const changes = await findChanges(store, { skill: key });
  const undone = options.to ? undefined : changeToUndo(changes, from, skill, options.force);
  const to = options.to ?? undone?.from ?? null;
  if (options.to && !(await hasVersion(store, key, options.to))) {
    throw notFound(`No version ${to} of ${skill} is stored. \`repertoire history ${key}\` lists them.`, {
      skill: key,
      version: options.to,
    });
  }
  const machineMade = changes.find((change) => change.to === (to ?? from))?.machineMade ?? false;
  const proposal = undone?.proposal;
  const change = { kind: "rollback", skill: key, folder: path, from, to, machineMade, reason, proposal } as const;
  await changeSkill(workspace, change, async (transaction) => {
    if (proposal) await updateProposal(transaction, { id: proposal, status: "registered" }, rolledBack);
  });
  await publishProbation(workspace);
  return { skill, from, to, proposal: proposal ?? null };
}

/** `changes` come newest first. */
function changeToUndo(changes: readonly Change[], present: string | null, skill: string, force = false): Change {
  const undone = new Set<string | null>();
  // A push has no proposal, so its version identifies it. A skill's first push cannot be undone.
  const standing = changes.filter(({ kind, proposal, from, to }) => {
    if (kind === "rollback") undone.add(proposal ?? from);
    return kind === "register" && Boolean(proposal ?? from) && !undone.has(proposal ?? to);
  });
  const change = standing.find(({ to }) => to === present) ?? (force ? standing[0] : undefined);
  if (change) return change;
  throw conflict(
    standing.length > 0
      ? `${skill} was edited after its last registered change, so it was left as it is. --force rolls it back and keeps the edit as a stored version.`
      : `${skill} has no registered change to roll back.`,
    { skill },
  );
}
