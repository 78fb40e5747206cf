import { codeOf, hasKind, RepertoireError, textOf } from "../base/errors.js";
import { sentences } from "../base/messages/catalogue.js";
import { finishChanges } from "../library/changes.js";
import type { Workspace } from "../workspace/workspace.js";
import type { Draft } from "./generate/draft.js";
import { openProposer, type Proposer } from "./generate/proposer.js";
import { messages } from "./messages.js";
import { observe } from "./observe/experience.js";
import { type Findings, reflect } from "./reflect/reflect.js";
import { reasonsForReview } from "./register/approval.js";
import { carryOverAll, endEditedProbations } from "./register/edits.js";
import { knownIdeas, openProposal } from "./register/open-proposal.js";
import { reviewProbations } from "./register/probation.js";
import type { Proposal } from "./register/proposals.js";
import { findProposals, getProposal, updateProposal } from "./register/proposals.js";
import { fitsLibrary, registerProposal } from "./register/register.js";
import { reofferLostChanges, retireOutdated } from "./register/reoffer.js";
import { openTrials, type TrialOptions, type TrialSession } from "./trials/session.js";
import { type Checked, verifyProposal } from "./verify/verify-proposal.js";

export interface EvolveOptions extends TrialOptions {
  /** Registers verified text changes to skills that a person wrote, too. */
  readonly apply?: boolean;
  /** Writes the drafts, in place of the built-in proposer. */
  readonly proposer?: Proposer;
}

export interface Evolution {
  /** Those that this round opened, judged or found still waiting. */
  readonly proposals: readonly Proposal[];
  /** Evaluator runs spent. */
  readonly rollouts: number;
}

interface Round extends EvolveOptions {
  readonly workspace: Workspace;
  readonly proposer: Proposer;
  /** Undefined without an evaluator: nothing is verified then. */
  readonly trials: TrialSession | undefined;
  /** Ids of the proposals to report. */
  readonly reported: Set<string>;
}

/** One round: takes up what earlier rounds left open, then learns from the recorded tasks. */
export async function evolve(workspace: Workspace, options: EvolveOptions = {}): Promise<Evolution> {
  const trials = await openTrials(workspace, options);
  const proposer = options.proposer ?? openProposer(workspace);
  const round: Round = { ...options, workspace, trials, proposer, reported: new Set() };
  await resume(round);
  await improve(round);

  const proposals: Proposal[] = [];
  for (const id of round.reported) proposals.push(await getProposal(await workspace.store(), id));
  return { proposals, rollouts: trials?.spent ?? 0 };
}

/** The five steps, for one skill or for all. */
async function improve(round: Round, skill?: string): Promise<void> {
  const { workspace } = round;
  const observations = await observe(workspace, { skill });
  const findings = await reflect(workspace, observations);
  const drafts = await generate(round, findings);

  const patched = new Set<string>();
  for (const draft of drafts) {
    if (patched.has(draft.skill)) continue;
    const result = await orPassOver(workspace, draft.skill, async () => {
      const opened = await openProposal(workspace, draft);
      if (!opened.fresh) return undefined;
      const proposal = await verify(round, opened, draft);
      return register(workspace, proposal, round.apply);
    });
    if (!result?.registered || !draft.parent) continue;
    // The skill's other drafts patch a text that is gone.
    patched.add(draft.skill);
    await improve(round, result.key);
  }
}

/** Drafts a change for each finding, unless its idea was refused, is waiting or is in the skill. */
async function generate({ workspace, proposer, signal }: Round, findings: Findings): Promise<Draft[]> {
  return proposer.propose({ findings, isKnown: await knownIdeas(workspace), signal });
}

/** Tries a proposal and, while a check turns it back, a bounded number of rewrites. It returns the last. */
async function verify(round: Round, first: Checked, firstDraft?: Draft): Promise<Proposal> {
  const { workspace, proposer, trials, signal } = round;
  let [checked, draft] = [first, firstDraft];
  for (let attempt = 1; ; attempt++) {
    signal?.throwIfAborted();
    round.reported.add(checked.proposal.id);
    if (checked.proposal.status === "open") checked = await verifyProposal(workspace, trials, checked.proposal);
    const { proposal, objection } = checked;
    if (!objection?.tasks || attempt > workspace.settings.maxRewrites) return proposal;

    draft ??= await redraft(round, proposal);
    draft = draft && (await proposer.rewrite(draft, { reason: objection.reason, tasks: objection.tasks, attempt }));
    const rewritten = draft && (await openProposal(workspace, draft, { isRewrite: true }));
    if (!rewritten?.fresh) return proposal;
    checked = rewritten;
  }
}

/** Puts a verified proposal into the library, unless it needs a person's approval. */
export async function register(workspace: Workspace, proposal: Proposal, apply?: boolean): Promise<Proposal> {
  if (proposal.status !== "open" || !proposal.verified) return proposal;
  const store = await workspace.store();
  const evidence = proposal.gate?.reason ?? messages.verified();
  const reasons = await reasonsForReview(workspace, proposal, apply);
  if (reasons.length > 0) {
    const reason = messages.held({ evidence, reasons, proposal: proposal.id });
    return updateProposal(store, proposal, { reason });
  }
  try {
    return await registerProposal(workspace, proposal, evidence);
  } catch (error) {
    if (!hasKind(error, "conflict")) throw error;
    return updateProposal(store, proposal, { reason: sentences(evidence, error.text) });
  }
}

/** Settles probations, and takes the waiting proposals further. */
async function resume(round: Round): Promise<void> {
  const { workspace } = round;
  const store = await workspace.store();
  await finishChanges(workspace);
  await endEditedProbations(workspace);
  await carryOverAll(workspace);
  await retireOutdated(workspace);
  for (const { id } of await reviewProbations(workspace)) round.reported.add(id);
  await reofferLostChanges(workspace);
  for (const { id } of (await findProposals(store, { status: "open" })).reverse()) {
    const proposal = await getProposal(store, id);
    if (proposal.kind === "instructions" || proposal.status !== "open" || !(await fitsLibrary(workspace, proposal)))
      continue;
    await orPassOver(workspace, proposal.skill, async () =>
      register(workspace, await verify(round, { proposal }), round.apply),
    );
  }
}

/** A proposal from an earlier round keeps its files, but rewriting takes the draft. */
async function redraft(
  { workspace, proposer, signal }: Round,
  { key, idea, parent }: Proposal,
): Promise<Draft | undefined> {
  if (!idea) return undefined;
  const findings = await reflect(workspace, await observe(workspace, { skill: parent ? key : undefined }));
  const drafts = await proposer.propose({ findings, isKnown: (other) => other !== idea, signal });
  return drafts.find((draft) => draft.idea === idea);
}

/** A skill that cannot be read or written costs its own proposal, and not the round. */
function orPassOver<Result>(
  { notice }: Workspace,
  skill: string,
  work: () => Promise<Result>,
): Promise<Result | undefined> {
  return work().catch((error: unknown) => {
    if (!(error instanceof RepertoireError || ["EACCES", "EPERM", "EROFS"].includes(codeOf(error) ?? ""))) throw error;
    notice(messages.passedOver({ skill, reason: textOf(error) }));
    return undefined;
  });
}
