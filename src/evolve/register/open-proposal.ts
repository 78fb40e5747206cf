import { join } from "node:path";
import { invalid } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import { mapText } from "../../base/messages/message.js";
import { toStored } from "../../base/messages/stored.js";
import { redactWithin } from "../../base/redact.js";
import { insertNew, type Store } from "../../base/store/store.js";
import { ownSkillsFolder } from "../../hosts/discover-roots.js";
import { findChanges, withSkillLock } from "../../library/change-log.js";
import { finishChanges } from "../../library/changes.js";
import { keyAt } from "../../library/names.js";
import { readVersion, storeFiles, storeVersion, versionIn } from "../../library/versions.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import { skillKey } from "../../skill/skill.js";
import type { Workspace } from "../../workspace/workspace.js";
import { freeObjection, locateSecret, withoutSecrets } from "../verify/free-checks.js";
import type { Checked } from "../verify/verify-proposal.js";
import { messages } from "./messages.js";
import { type Draft, findProposals, getProposal, type Proposal, type Quote, updateProposal } from "./proposals.js";

export interface OpeningOptions {
  /** The tasks that it was made for, beside those that the draft names. */
  readonly tasks?: readonly string[];
  /** It is another try at an idea that was just turned back. */
  readonly isRewrite?: boolean;
  readonly replacing?: Replacing;
}

/** A draft takes the place of a proposal of the skill `key`. If `replace` throws, the draft is not stored. */
export interface Replacing {
  readonly key: string;
  replace(transaction: Store, successor: Proposal): Promise<void>;
}

/** Runs `write` and, for a draft that replaces another proposal, the replacement in one transaction with it. */
export function storeDraft(
  store: Store,
  replacing: Replacing | undefined,
  write: (store: Store) => Promise<Proposal>,
): Promise<Proposal> {
  if (!replacing) return write(store);
  return withSkillLock(store, replacing.key, async (transaction) => {
    const successor = await write(transaction);
    await replacing.replace(transaction, successor);
    return successor;
  });
}

export interface OpenedProposal extends Checked {
  /** False if these files or this idea had been proposed before. */
  readonly fresh: boolean;
}

const SUMMARY_LIMIT = 2_000;
const QUOTES = 3;
export const QUOTE_LENGTH = 300;
export const ID_LENGTH = 10;
const MAX_TASKS = 500;

/** Stores a draft as a proposal, which the free checks may refuse at once. It changes no skill. */
export async function openProposal(
  workspace: Workspace,
  draft: Draft,
  options: OpeningOptions = {},
): Promise<OpenedProposal> {
  await finishChanges(workspace);
  const store = await workspace.store();
  const found = (await workspace.catalog.current()).find(draft.skill);
  const profile = draft.parent === null ? undefined : found;
  const folder = profile?.path ?? (await folderForNewSkill(workspace, draft.skill, draft.root));
  const key = profile?.key ?? keyAt(workspace, folder, draft.skill);
  const present = profile ? await storeVersion(store, key, profile.path, workspace.settings) : null;
  const parent = draft.parent ?? present;

  const byPerson = draft.origin === "propose" || draft.origin === "edit";
  const difference = { before: parent ? await readVersion(store, parent) : [], after: draft.files };
  const leak = locateSecret(difference, byPerson);
  const candidate = await storeFiles(store, key, leak ? withoutSecrets(difference) : draft.files);
  // Two processes that draft the same change arrive at one proposal.
  const id = contentHash(JSON.stringify([key, parent, candidate, Boolean(leak)])).slice(0, ID_LENGTH);
  const [latest] = await findChanges(store, { skill: key, limit: 1 });
  const afterChange = latest?.seq ?? 0;
  // With a shared database this disk may merely be behind, so there the log decides what the skill is.
  const isCurrent = parent === present && !(workspace.settings.database && latest && latest.to !== parent);

  const siblings = await findProposals(store, { skill: key });
  const same = siblings.find((other) => other.id === id);
  const earlier = same ?? (options.isRewrite ? undefined : siblings.find((other) => blocks(other, draft, parent)));
  if (earlier && !(same && isCurrent && canReopen(same, byPerson))) {
    return { proposal: await storeDraft(store, options.replacing, async () => earlier), fresh: false };
  }

  const recorded = await findTasks(store, {
    ids: [...(draft.evidence ?? []), ...(draft.related ?? [])].slice(0, MAX_TASKS),
  });
  const tasks = [...new Set([...(options.tasks ?? []), ...recorded.map(({ task }) => task)])].filter(Boolean);
  const objection = leak
    ? { reason: messages.addsSecret(leak) }
    : await freeObjection(workspace, { ...difference, key, byPerson, tasks });
  const state = {
    status: objection ? "rejected" : "open",
    verdict: objection ? "reject" : same?.verified ? "accept" : "undecided",
    reason: objection ? objection.reason : messages.waiting(),
    actor: workspace.actor,
  } as const;
  if (same) {
    const reopen = (to: Store): Promise<Proposal> => updateProposal(to, same, { ...state, afterChange });
    return { proposal: await storeDraft(store, options.replacing, reopen), objection, fresh: true };
  }

  const record = {
    id,
    at: Date.now(),
    updatedAt: Date.now(),
    skill: key,
    name: profile?.name ?? draft.skill,
    folder,
    parent,
    candidate,
    afterChange,
    origin: draft.origin,
    idea: draft.idea,
    tried: false,
    summary: toStored(mapText(draft.summary, (text) => redactWithin(text, SUMMARY_LIMIT))),
    rootCause: draft.rootCause ? redactWithin(draft.rootCause, SUMMARY_LIMIT) : null,
    evidence: draft.evidence ?? [],
    related: draft.related ?? [],
    quotes: draft.quotes ?? quotesFrom(recorded.filter(({ id }) => draft.evidence?.includes(id))),
    ...state,
    reason: toStored(state.reason),
  };
  let fresh = false;
  const proposal = await storeDraft(store, options.replacing, async (to) => {
    fresh = (await insertNew(to, "proposals", [record])) === 1;
    return getProposal(to, id);
  });
  return { proposal, objection, fresh };
}

/** A success among failures is only there for contrast. */
function quotesFrom(evidence: readonly Task[]): Quote[] {
  return (evidence.some(wentWrong) ? evidence.filter(wentWrong) : evidence).flatMap(quoteOf).slice(0, QUOTES);
}

export const wentWrong = ({ outcome, correction }: Task): boolean => outcome === "failure" || Boolean(correction);

function quoteOf({ id, correction, failure, task }: Task): Quote[] {
  const text = (correction ?? failure ?? task).slice(0, QUOTE_LENGTH);
  return text ? [{ task: id, text }] : [];
}

/** It reopens if the skill is back at its parent version, or if a person resubmits what only the free checks refused. */
function canReopen({ status, verdict, tried }: Proposal, byPerson: boolean): boolean {
  if (status === "outdated" || status === "registered") return true;
  return byPerson && status === "rejected" && verdict === "reject" && !tried;
}

/** A rejected idea stays blocked after the skill is edited. One that was only waiting may be drafted again. */
function blocks(other: Proposal, draft: Draft, parent: string | null): boolean {
  if (!draft.idea || other.idea !== draft.idea) return false;
  return other.status === "rejected" || other.status === "rolled-back" || other.parent === parent;
}

/** Ideas that were refused, are waiting, or are in the skill as it stands. */
export async function knownIdeas(workspace: Workspace): Promise<(idea: string) => boolean> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const proposals = (await findProposals(store)).filter(({ idea, status }) => idea && status !== "outdated");
  const editedSince = new Set<string>();
  for (const key of new Set(proposals.filter(({ registered }) => registered).map(({ key }) => key))) {
    const [profile, [latest]] = [snapshot.withKey(key), await findChanges(store, { skill: key, limit: 1 })];
    if (profile && versionIn(profile.path, workspace.settings) !== latest?.to) editedSince.add(key);
  }
  const known = new Set(
    proposals.filter(({ registered, key }) => !(registered && editedSince.has(key))).map(({ idea }) => idea),
  );
  return (idea) => known.has(idea);
}

export async function folderForNewSkill(workspace: Workspace, name: string, root?: string): Promise<string> {
  const folder = /\s/.test(name) ? skillKey(name) : name;
  if (!/^[\p{L}\p{N}][\p{L}\p{N}._-]{0,63}$/u.test(folder)) {
    throw invalid(messages.badName({ skill: name }));
  }
  return join(root ?? (await rootForNewSkills(workspace)), folder);
}

/** The first skills folder that is the user's own. */
export async function rootForNewSkills(workspace: Workspace): Promise<string> {
  return workspace.settings.skills[0] ?? ownSkillsFolder(workspace, (await workspace.catalog.current()).roots);
}
