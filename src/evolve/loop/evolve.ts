import { codeOf, messageOf, RepertoireError } from "../../base/errors.js";
import { findChanges } from "../../library/change-log.js";
import { finishChanges } from "../../library/changes.js";
import { versionIn } from "../../library/folder-version.js";
import type { Workspace } from "../../workspace/workspace.js";
import { openProposer } from "../generate/open-proposer.js";
import type { Draft, Proposer } from "../generate/proposer.js";
import { reviewProbations } from "../probation/review.js";
import { openProposal } from "../register/open-proposal.js";
import type { Proposal } from "../register/proposal.js";
import { findProposals, getProposal, updateProposal } from "../register/proposals.js";
import { fitsLibrary } from "../register/register.js";
import { reofferLostChanges } from "../register/reoffer.js";
import { openBench, type TrialOptions } from "../trials/bench.js";
import type { Judged } from "../verify/verify-proposal.js";
import { type Judging, judge } from "./judge.js";

export interface EvolveOptions extends TrialOptions {
  /** Registers verified text changes to skills that a person wrote, too. */
  readonly apply?: boolean;
  /** Writes the drafts, in place of reflection. */
  readonly proposer?: Proposer;
}

export interface Evolution {
  /** Those that this round opened, judged or found still waiting. */
  readonly proposals: readonly Proposal[];
  /** Evaluator runs spent. */
  readonly rollouts: number;
}

interface Round extends Judging {
  readonly workspace: Workspace;
  readonly proposer: Proposer;
  readonly signal?: AbortSignal;
  /** Ids of the proposals to report. */
  readonly met: Set<string>;
}

/** One round: settles probations, takes up waiting proposals, then drafts and judges new ones. */
export async function evolve(workspace: Workspace, options: EvolveOptions = {}): Promise<Evolution> {
  const bench = await openBench(workspace, options);
  const proposer = options.proposer ?? openProposer(workspace);
  const round: Round = { workspace, bench, proposer, apply: options.apply, signal: options.signal, met: new Set() };
  const store = await workspace.store();

  await finishChanges(workspace);
  await retireOutdated(workspace);
  for (const { id } of await reviewProbations(workspace)) round.met.add(id);
  await reofferLostChanges(workspace);
  for (const { id } of (await findProposals(store, { status: "open" })).reverse()) {
    const waiting = await getProposal(store, id);
    if (waiting.status !== "open" || !(await fitsLibrary(workspace, waiting))) continue;
    await pursue(round, { proposal: waiting }).catch(reportFor(round, waiting.skill));
  }

  const drafts = await proposer.propose({ isKnown: await knownIdeas(workspace), signal: round.signal });
  for (let draft = drafts.shift(); draft; draft = drafts.shift()) {
    const { registered, key } = (await pursueDraft(round, draft).catch(reportFor(round, draft.skill))) ?? {};
    if (!registered || !key || !draft.parent) continue;
    // The skill's other drafts patch a text that is gone.
    const rest = drafts.splice(0).filter(({ skill }) => skill !== key);
    drafts.push(
      ...(await proposer.propose({ skills: [key], isKnown: await knownIdeas(workspace), signal: round.signal })),
      ...rest,
    );
  }

  const proposals: Proposal[] = [];
  for (const id of round.met) proposals.push(await getProposal(store, id));
  return { proposals, rollouts: bench?.spent ?? 0 };
}

async function pursueDraft(round: Round, draft: Draft): Promise<Proposal | undefined> {
  const opened = await openProposal(round.workspace, draft);
  return opened.fresh ? pursue(round, opened, draft) : undefined;
}

/** A skill that cannot be read or written costs its own proposal, and not the round. */
function reportFor({ workspace }: Round, skill: string): (error: unknown) => undefined {
  return (error) => {
    const isItsOwn = error instanceof RepertoireError || ["EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? "");
    if (!isItsOwn) throw error;
    workspace.notice(`A change to ${skill} was passed over: ${messageOf(error)}`);
  };
}

/** Judges a proposal and, while a screen turns it back, a bounded number of rewrites. It returns the last. */
async function pursue(round: Round, first: Judged, firstDraft?: Draft): Promise<Proposal> {
  const { workspace, proposer, signal } = round;
  let [judged, draft] = [first, firstDraft];
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    round.met.add(judged.proposal.id);
    if (judged.proposal.status === "open") judged = await judge(workspace, judged.proposal, round);
    const { proposal, objection } = judged;
    if (!objection?.tasks || attempt > workspace.settings.maxRewrites) return proposal;

    draft ??= await draftBehind(round, proposal);
    draft = draft && (await proposer.rewrite(draft, { reason: objection.reason, tasks: objection.tasks, attempt }));
    const rewritten = draft && (await openProposal(workspace, draft, { isRewrite: true }));
    if (!rewritten?.fresh) return proposal;
    judged = rewritten;
  }
}

/** A proposal from an earlier round keeps its files, but rewriting takes the draft. */
async function draftBehind({ proposer, signal }: Round, { key, idea, parent }: Proposal): Promise<Draft | undefined> {
  if (!idea) return undefined;
  const drafts = await proposer.propose({
    skills: parent ? [key] : undefined,
    isKnown: (other) => other !== idea,
    signal,
  });
  return drafts.find((draft) => draft.idea === idea);
}

/** Ideas that were refused, are waiting, or are in the skill as it stands. */
async function knownIdeas(workspace: Workspace): Promise<(idea: string) => boolean> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  const proposals = (await findProposals(store)).filter(({ idea, status }) => idea && status !== "outdated");
  const editedSince = new Set<string>();
  for (const key of new Set(proposals.filter(({ registered }) => registered).map(({ key }) => key))) {
    const [profile, [latest]] = [snapshot.find(key), await findChanges(store, { skill: key, limit: 1 })];
    if (profile && versionIn(profile.path, workspace.settings) !== latest?.to) editedSince.add(key);
  }
  const known = new Set(
    proposals.filter(({ registered, key }) => !(registered && editedSince.has(key))).map(({ idea }) => idea),
  );
  return (idea) => known.has(idea);
}

/** Proposals for a skill of the same name in another project are left alone. */
async function retireOutdated(workspace: Workspace): Promise<void> {
  const store = await workspace.store();
  const snapshot = await workspace.catalog.current();
  for (const proposal of await findProposals(store, { status: ["open", "probation"] })) {
    if (snapshot.find(proposal.key)?.path !== proposal.folder || (await fitsLibrary(workspace, proposal))) continue;
    await updateProposal(store, proposal, {
      status: "outdated",
      reason: "The skill was edited after this was proposed.",
    });
  }
}
