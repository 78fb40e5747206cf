import { conflict, notFound } from "../../base/errors.js";
import { type Change, findChanges, withSkillLock } from "../../library/change-log.js";
import { changeSkill, finishChanges } from "../../library/changes.js";
import { storedKey } from "../../library/names.js";
import { hasVersion, versionIn } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isInstructionsFile, lastInstruction, removeInstruction } from "./instructions.js";
import { messages } from "./messages.js";
import { ID_LENGTH } from "./open-proposal.js";
import { findProposals, type Proposal, type ProposalUpdate, updateProposal, wrongStatus } from "./proposals.js";
import { publishProbation } from "./publish-probation.js";
import { decideProposal, decideSkill, type Guard, type Seen } from "./state.js";

export interface RollbackOptions extends Seen {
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

const PROPOSAL_ID = new RegExp(`^[0-9a-f]{${ID_LENGTH}}$`);

const rolledBackBy = (actor: string) =>
  ({ status: "rolled-back", reason: messages.rolledBack({ actor }), actor }) satisfies ProposalUpdate;

/** Restores the version before, byte for byte. Each call goes back one more; a probation is ended first. `name` may also be an instructions file, or the id of a proposal. */
export async function rollBack(workspace: Workspace, name: string, options: RollbackOptions = {}): Promise<Rollback> {
  if (isInstructionsFile(name))
    return rollBackProposal(workspace, (await lastInstruction(workspace, name)).id, options);
  await finishChanges(workspace);
  const isId = !(await workspace.catalog.current()).find(name) && PROPOSAL_ID.test(name);
  if (isId && !options.to) return rollBackProposal(workspace, name, options);
  const key = await storedKey(workspace, name);
  return decideSkill(workspace, { key, seen: options.seen }, async (guard) => {
    const { path } = (await workspace.catalog.current()).get(name);
    const [trial] = await findProposals(await workspace.store(), { skill: key, status: "probation" });
    if (!trial || options.to) return undoChange(workspace, name, options, guard);
    return { ...(await endProbation(workspace, trial, guard)), to: versionIn(path, workspace.settings) };
  });
}

/** Undoes this proposal and no other. */
export function rollBackProposal(workspace: Workspace, id: string, seen: Seen = {}): Promise<Rollback> {
  return decideProposal(workspace, id, seen, async (proposal, guard) => {
    if (proposal.status === "probation") return endProbation(workspace, proposal, guard);
    if (!proposal.registered) throw wrongStatus(proposal);
    if (proposal.kind !== "instructions") return undoChange(workspace, proposal.key, { only: id }, guard);
    await removeInstruction(workspace, proposal, rolledBackBy(workspace.actor), guard);
    return { skill: proposal.skill, from: proposal.candidate, to: null, proposal: id };
  });
}

async function endProbation(workspace: Workspace, trial: Proposal, guard: Guard): Promise<Rollback> {
  await withSkillLock(await workspace.store(), trial.key, async (transaction) => {
    await guard(transaction);
    const ended = await updateProposal(transaction, trial, rolledBackBy(workspace.actor));
    if (ended.status !== "rolled-back") throw wrongStatus(ended);
  });
  await publishProbation(workspace);
  return { skill: trial.skill, from: trial.candidate, to: trial.parent, proposal: trial.id };
}

/** `only` is the proposal that the latest change must be. */
async function undoChange(
  workspace: Workspace,
  name: string,
  options: RollbackOptions & { readonly only?: string },
  guard: Guard,
): Promise<Rollback> {
  const store = await workspace.store();
  const { key, name: skill, path } = (await workspace.catalog.current()).get(name);
  const from = versionIn(path, workspace.settings);
  const changes = await findChanges(store, { skill: key });
  const standing = standingChanges(changes);
  if (options.to && !(await hasVersion(store, key, options.to))) {
    throw notFound(messages.noSuchVersion({ skill: key, version: options.to }));
  }
  const latest = options.to ? undefined : changeToUndo(standing, from, skill, options.force);
  const [to, proposal] = [options.to ?? latest?.from ?? null, latest?.proposal];
  if (options.only && proposal !== options.only) throw conflict(messages.notLatest({ skill, proposal: options.only }));

  const update = rolledBackBy(workspace.actor);
  const machineMade = changes.find((change) => change.to === (to ?? from))?.machineMade ?? false;
  const change = { skill: key, folder: path, from, to, machineMade, reason: update.reason, proposal };
  await changeSkill(workspace, { ...change, kind: "rollback" }, async (transaction) => {
    await guard(transaction);
    for (const { proposal: id, to: candidate } of latest ? [latest] : changesBetween(standing, to, from)) {
      if (id && candidate) await updateProposal(transaction, { id, status: "registered", candidate }, update);
    }
  });
  await publishProbation(workspace);
  return { skill, from, to, proposal: proposal ?? null };
}

/** The registered changes that no rollback has undone. Both lists are newest first. */
function standingChanges(changes: readonly Change[]): Change[] {
  const undone = new Set<string | null>();
  // A push has no proposal, so its version identifies it. A skill's first push cannot be undone.
  return changes.filter(({ kind, proposal, from, to }) => {
    if (kind === "rollback") undone.add(proposal ?? from);
    return kind === "register" && Boolean(proposal ?? from) && !undone.has(proposal ?? to);
  });
}

function changeToUndo(standing: readonly Change[], present: string | null, skill: string, force = false): Change {
  const change = standing.find(({ to }) => to === present) ?? (force ? standing[0] : undefined);
  if (change) return change;
  throw conflict(messages[standing.length > 0 ? "editedSinceChange" : "nothingToRollBack"]({ skill }));
}

/** The changes that led from one version to a later one; none if no changes did. */
function changesBetween(standing: readonly Change[], earlier: string | null, later: string | null): Change[] {
  const path: Change[] = [];
  let version = later;
  for (const change of standing) {
    if (version === earlier || change.to !== version) continue;
    path.push(change);
    version = change.from;
  }
  return version === earlier ? path : [];
}
