import { conflict, hasKind, tryOr } from "../../base/errors.js";
import { contentHash } from "../../base/hash.js";
import type { Message } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import { utcTime } from "../../base/time.js";
import type { SkillProfile } from "../../library/catalog.js";
import { type Change, findChanges } from "../../library/change-log.js";
import { finishChanges } from "../../library/changes.js";
import { type FileLimits, listSkillFiles } from "../../library/skill-files.js";
import { versionIn } from "../../library/versions.js";
import type { Workspace } from "../../workspace/workspace.js";
import { wouldEvict } from "../lifecycle/cap.js";
import { endEditedProbations, lastEditIn, readEdit, type SkillEdit } from "./edits.js";
import { standings } from "./messages.js";
import { findProposals, getProposal, type Proposal } from "./proposals.js";
import { messages } from "./state-messages.js";

// A decision names the state that it was made on. A state is one short hash for each fact that the decision rests
// on, so the first hash that differs tells what has moved.

interface Fact {
  readonly value: unknown;
  /** Says who made it what it is now, and when. */
  readonly explain: () => Message;
}

/** Throws if the state has moved. A decision calls it under the skill's lock, in the transaction that carries it out. */
export type Guard = (transaction: Store) => Promise<void>;

export interface Seen {
  /** The `state` that the decision was made on. Without it, the decision applies to whatever is there now. */
  readonly seen?: string;
}

const HASH_LENGTH = 5;

const hashOf = ({ value }: Fact): string => contentHash(JSON.stringify(value ?? null)).slice(0, HASH_LENGTH);
const stateOf = (facts: readonly Fact[]): string => facts.map(hashOf).join("-");

async function decide<Result>(
  store: Store,
  { seen, ...about }: Seen & { readonly skill: string; readonly proposal?: string },
  readFacts: (store: Store) => Promise<Fact[]>,
  work: (guard: Guard) => Promise<Result>,
): Promise<Result> {
  let isUnderWay = false;
  async function guard(from: Store): Promise<void> {
    if (seen === undefined) return;
    const [facts, hashes] = [await readFacts(from), seen.split("-")];
    if (hashes.length !== facts.length) throw conflict(messages.foreign({ seen, ...about }));
    const change = facts.find((fact, place) => hashOf(fact) !== hashes[place])?.explain();
    if (change) throw conflict(messages.moved({ ...change.fields, ...about, change }));
    isUnderWay ||= from.isTransaction;
  }
  await guard(store);
  try {
    return await work(guard);
  } catch (error) {
    // Whoever lost a race is told who won it, whatever stopped them first.
    if (!isUnderWay && (hasKind(error, "conflict") || hasKind(error, "not-found"))) await guard(store);
    throw error;
  }
}

/** Carries out a decision on a proposal, unless it or its skill has moved from the state that was seen. */
export async function decideProposal<Result>(
  workspace: Workspace,
  id: string,
  { seen }: Seen,
  work: (proposal: Proposal, guard: Guard) => Promise<Result>,
): Promise<Result> {
  await finishChanges(workspace);
  const store = await workspace.store();
  const proposal = await getProposal(store, id);
  const outlook = seen === undefined ? { evicts: [] } : await outlookOf(workspace, proposal);
  const readFacts = async (from: Store): Promise<Fact[]> => proposalFacts(from, await getProposal(from, id), outlook);
  return decide(store, { seen, skill: proposal.key, proposal: id }, readFacts, (guard) => work(proposal, guard));
}

/** Carries out a decision on a skill, present or archived, unless it has moved from the state that was seen. */
export async function decideSkill<Result>(
  workspace: Workspace,
  { key, evicts, seen }: Seen & Subject,
  work: (guard: Guard) => Promise<Result>,
): Promise<Result> {
  const profile = (await workspace.catalog.current()).withKey(key);
  const readFacts = async (from: Store): Promise<Fact[]> =>
    (await skillFacts(from, workspace.settings, key))({ key, evicts }, profile);
  return decide(await workspace.store(), { seen, skill: key }, readFacts, work);
}

/** What approving a proposal would meet. */
export interface Outlook {
  readonly edit?: SkillEdit;
  /** The skills that it would push over the cap, into the archive. */
  readonly evicts: readonly string[];
}

export async function outlookOf(workspace: Workspace, proposal: Proposal): Promise<Outlook> {
  const joins = proposal.kind === "new-skill" && !proposal.registered;
  return {
    edit: await readEdit(workspace, proposal),
    evicts: joins ? await wouldEvict(workspace, { machineMade: true }) : [],
  };
}

export async function proposalState(store: Store, proposal: Proposal, outlook: Outlook): Promise<string> {
  return stateOf(await proposalFacts(store, proposal, outlook));
}

interface Subject {
  readonly key: string;
  /** The skills that restoring it would archive. */
  readonly evicts?: readonly string[];
}

/** Gives each skill's state, after a few queries for them all. With `only`, it knows that skill alone. */
export async function skillStates(workspace: Workspace, only?: string): Promise<(subject: Subject) => string> {
  const snapshot = await workspace.catalog.current();
  const factsOf = await skillFacts(await workspace.store(), workspace.settings, only);
  return (subject) => stateOf(factsOf(subject, snapshot.withKey(subject.key)));
}

/** It first ends a probation whose skill was edited, so that the state is not one that is about to move. */
export async function skillState(workspace: Workspace, key: string): Promise<string> {
  await endEditedProbations(workspace);
  return (await skillStates(workspace, key))({ key });
}

async function proposalFacts(store: Store, proposal: Proposal, { edit, evicts }: Outlook): Promise<Fact[]> {
  const [latest] = await findChanges(store, { skill: proposal.key, limit: 1 });
  const { status, parent, candidate, verdict, probation, skill } = proposal;
  const others = (await findProposals(store, { skill: proposal.key })).filter(({ id }) => id !== proposal.id);
  return [
    { value: [status, parent, candidate, verdict, probation?.since], explain: () => proposalMoved(proposal) },
    changeFact(skill, latest),
    probationFact(skill, others),
    { value: edit?.version, explain: () => edited(skill, edit?.at) },
    capFact(evicts),
  ];
}

async function skillFacts(
  store: Store,
  limits: FileLimits,
  only?: string,
): Promise<(subject: Subject, profile?: SkillProfile) => Fact[]> {
  const latest = new Map((await findChanges(store, { skill: only })).reverse().map((one) => [one.skill, one]));
  const tried = (await findProposals(store, { skill: only })).filter(({ probation }) => probation);
  const marks = await store.selectFrom("skill_marks").selectAll().where("pinned_by", "is not", null).execute();
  return ({ key, evicts = [] }, profile) => {
    const own = tried.filter((proposal) => proposal.key === key);
    const mark = marks.find(({ skill }) => skill === key);
    return [
      changeFact(key, latest.get(key)),
      probationFact(key, own),
      {
        value: mark?.pinned,
        explain: () =>
          mark
            ? messages[mark.pinned ? "pinned" : "unpinned"](byAt(key, mark.pinned_by!, mark.pinned_at!))
            : edited(key),
      },
      profile ? filesFact(profile, limits) : { value: null, explain: () => edited(key) },
      capFact(evicts),
    ];
  };
}

const byAt = (skill: string, actor: string, at: number): Record<"skill" | "actor" | "time", string> => ({
  skill,
  actor,
  time: utcTime(at),
});
const edited = (skill: string, at?: number): Message =>
  at ? messages.edited({ skill, time: utcTime(at) }) : messages.changed({ skill });

function proposalMoved({ id, key, status, actor, updatedAt, probation, reason }: Proposal): Message {
  // Each live run updates a proposal on probation.
  const at = status === "probation" ? probation!.since : updatedAt;
  return messages.proposal({ ...byAt(key, actor, at), proposal: id, status, standing: standings[status](), reason });
}

const changeFact = (skill: string, latest?: Change): Fact => ({
  value: latest?.seq,
  explain: () => (latest ? messages[latest.kind](byAt(skill, latest.actor, latest.at)) : edited(skill)),
});

function probationFact(skill: string, proposals: readonly Proposal[]): Fact {
  const running = proposals.find(({ status }) => status === "probation");
  const [last] = proposals.filter(({ probation }) => probation).sort((one, other) => other.updatedAt - one.updatedAt);
  return { value: running?.probation, explain: () => (last ? proposalMoved(running ?? last) : edited(skill)) };
}

/** A folder that is too large to have a version is known by its SKILL.md. */
const filesFact = ({ key, path, contentHash }: SkillProfile, limits: FileLimits): Fact => ({
  value: tryOr(() => versionIn(path, limits), contentHash),
  explain: () =>
    edited(
      key,
      tryOr(() => lastEditIn(path, [".", ...listSkillFiles(path, limits)]), undefined),
    ),
});

const capFact = (skills: readonly string[]): Fact => ({
  value: skills,
  explain: () => (skills.length > 0 ? messages.evicts({ skills }) : messages.evictsNone()),
});
