import type { Message } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { finishChanges } from "../../library/changes.js";
import { listedIn, storedKey } from "../../library/names.js";
import { textOf } from "../../library/read-skill.js";
import { describeCost } from "../../models/budget.js";
import { type ShownTask, shownTask } from "../../records/inferred-failures.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import type { Workspace } from "../../workspace/workspace.js";
import { findOutputs } from "../compare/outputs.js";
import type { TaskReport } from "../compare/task-reports.js";
import { reasonsForReview } from "./approval.js";
import { changedFiles, differenceOf, unifiedDiff } from "./difference.js";
import { endEditedProbations, keepsEvidence, readEdit } from "./edits.js";
import { wentWrong } from "./open-proposal.js";
import { findProposals, getProposal, isWaiting, mergedSkill, type Proposal, type ProposalFilter } from "./proposals.js";
import { fitsLibrary } from "./register.js";
import type { EditedFile } from "./revise.js";
import { outlookOf, proposalState } from "./state.js";

export interface ListedProposal extends Proposal {
  /** It waits, and its skill has been edited since it was made. */
  readonly skillEdited: boolean;
}

export interface ProposalDetails extends ListedProposal {
  /** Name it as `seen` in a decision, which is then refused if anything here has moved. */
  readonly state: string;
  /** A unified diff of every changed file: on the skill's present text, if that was edited and the change still fits. */
  readonly diff: string;
  /** The changed files that a reviewer can edit. */
  readonly files: readonly EditedFile[];
  /** The recorded tasks that it answers: the first of those that failed or were corrected, and of the others. */
  readonly failures: readonly ShownTask[];
  readonly examples: readonly Task[];
  readonly failureCount: number;
  readonly exampleCount: number;
  /** What each version gave when the gate compared them, its worst tasks first. */
  readonly outputs: readonly TaskReport[];
  /** Why it needs a person's approval even once it is verified. */
  readonly holds: readonly Message[];
  /** The edit to its skill, whether the change still fits the new text, and whether its evidence still holds. */
  readonly edit?: {
    readonly paths: readonly string[];
    readonly at: number;
    readonly fits: boolean;
    readonly keepsEvidence: boolean;
  };
  /** The skills that approving it would archive: to stay within the cap, and as the other half of a merge. */
  readonly evicts: readonly string[];
  readonly merges?: string;
  /** Another proposal for its skill, whose probation approving it would end. */
  readonly endsProbationOf?: string;
  /** It is registered, and nothing has changed its skill since. */
  readonly undoable: boolean;
  /** Its `tokens`, with their price if one is set. */
  readonly cost?: Message;
}

async function catchUp(workspace: Workspace): Promise<Store> {
  await finishChanges(workspace);
  await endEditedProbations(workspace);
  return workspace.store();
}

/** Newest first. The filter's `skill` is a name in any spelling. */
export async function listProposals(
  workspace: Workspace,
  { skill, status, limit }: ProposalFilter,
): Promise<ListedProposal[]> {
  const store = await catchUp(workspace);
  const isListed = listedIn(workspace);
  const found = await findProposals(store, { status, skill: skill && (await storedKey(workspace, skill)) });
  const listed: ListedProposal[] = [];
  for (const proposal of found.filter(({ key }) => isListed(key)).slice(0, limit)) {
    listed.push({ ...proposal, skillEdited: isWaiting(proposal) && Boolean(await readEdit(workspace, proposal)) });
  }
  return listed;
}

/** `tasks` is the most failures, and the most examples, to give in full. */
export async function showProposal(workspace: Workspace, id: string, tasks?: number): Promise<ProposalDetails> {
  const store = await catchUp(workspace);
  const proposal = await getProposal(store, id);
  const outlook = await outlookOf(workspace, proposal);
  const edit = isWaiting(proposal) ? outlook.edit : undefined;
  const difference = edit?.rebased ?? (await differenceOf(store, proposal));
  const recorded = await findTasks(store, { ids: [...new Set([...proposal.evidence, ...proposal.related])] });
  const [failures, examples] = [recorded.filter(wentWrong), recorded.filter((task) => !wentWrong(task))];
  const [onProbation] = await findProposals(store, { skill: proposal.key, status: "probation" });
  return {
    ...proposal,
    state: await proposalState(store, proposal, outlook),
    diff: unifiedDiff(difference),
    files: changedFiles(difference).flatMap(({ path, after }) => (textOf(after) ? { path, text: textOf(after) } : [])),
    failures: failures.slice(0, tasks).map(shownTask),
    examples: examples.slice(0, tasks),
    failureCount: failures.length,
    exampleCount: examples.length,
    outputs: await findOutputs(store, proposal),
    holds: isWaiting(proposal) ? await reasonsForReview(workspace, proposal) : [],
    skillEdited: edit !== undefined,
    edit: edit && {
      paths: edit.paths,
      at: edit.at,
      fits: edit.rebased !== undefined,
      keepsEvidence: keepsEvidence(edit, proposal),
    },
    evicts: outlook.evicts,
    merges: mergedSkill(proposal),
    endsProbationOf: proposal.status === "open" ? onProbation?.id : undefined,
    undoable: proposal.registered && (await isInPlace(workspace, proposal)),
    cost: proposal.tokens ? describeCost(proposal.tokens, workspace.settings) : undefined,
  };
}

async function isInPlace(workspace: Workspace, proposal: Proposal): Promise<boolean> {
  return proposal.kind === "instructions" || fitsLibrary(workspace, { ...proposal, parent: proposal.candidate });
}
