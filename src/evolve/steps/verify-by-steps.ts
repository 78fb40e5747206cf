import { batchesOf } from "../../base/collections.js";
import { contentHash } from "../../base/hash.js";
import { insertNew, type Store } from "../../base/store/store.js";
import { quoted } from "../../base/text.js";
import { type Advisor, Unanswered } from "../../models/advisor.js";
import type { Ask } from "../../models/ask.js";
import { describeCost, OverBudget, tokensIn } from "../../models/budget.js";
import type { Workspace } from "../../workspace/workspace.js";
import { compareVersions } from "../gate/compare-versions.js";
import type { Comparison } from "../gate/comparison.js";
import type { Version } from "../gate/options.js";
import { getProposal, type Proposal, type ProposalUpdate, updateProposal, wrongStatus } from "../register/proposals.js";
import { shareOfAlpha, takeAttempt } from "../trials/plan.js";
import { taskHash } from "../trials/trial.js";
import { type Case, VARIATIONS, writeCases } from "./cases.js";
import { type Replay, replayMoments } from "./replay-moments.js";
import { planSteps, SCREEN_REPEATS, type StepPlan, tokensFor } from "./step-plan.js";

export interface StepOptions {
  readonly advisor: Advisor;
  /** Tokens, or money such as `0.50usd`. Default: the `tokenBudget` setting. */
  readonly budget?: number | string;
  readonly signal?: AbortSignal;
}

/** Enough for a clear gain to pass. The calling agent gets all variations at once, which spares it two rounds. */
const waveSize = ({ isCaller }: Advisor): number => (isCaller ? VARIATIONS : 10);
const NO_MISTAKE = "It was not written from a recorded mistake, so there is no step to replay. Try it on probation.";

/** About the most tokens that `verifyBySteps` takes. 0 if it would ask nothing. */
export async function estimateSteps(workspace: Workspace, proposal: Proposal, advisor: Advisor): Promise<number> {
  const plan = proposal.status === "open" && !proposal.verified ? await planSteps(workspace, proposal) : undefined;
  return plan ? tokensFor(plan, advisor, VARIATIONS) : 0;
}

/**
 * Replays the moments before the mistakes that an open proposal answers, and stores the verdict and the cost. It
 * registers nothing. It throws `Unanswered` while questions wait for the calling agent.
 */
export async function verifyBySteps(workspace: Workspace, proposal: Proposal, options: StepOptions): Promise<Proposal> {
  if (proposal.verified) return proposal;
  if (proposal.status !== "open") throw wrongStatus(proposal, "Only an open one can be verified.");
  const store = await workspace.store();
  const cap = tokensIn(options.budget, workspace.settings);
  const advisor = options.advisor.within(cap);
  const plan = await planSteps(workspace, proposal);
  if (!plan) return updateProposal(store, proposal, { reason: NO_MISTAKE });
  const needed = tokensFor(plan, advisor, waveSize(advisor));
  if (needed > cap) {
    const reason = `Verifying it takes about ${describeCost(needed, workspace.settings)}, which is over the budget, so nothing was asked.`;
    return updateProposal(store, proposal, { reason });
  }

  async function paying<Result>(work: (ask: Ask) => Promise<Result>): Promise<Result> {
    const before = advisor.spent;
    const pay = (): Promise<void> => addTokens(store, proposal, advisor.spent - before);
    const result = await work((prompt) => advisor.ask(prompt, options.signal)).catch(async (error: unknown) => {
      // The calling agent's answers are read again in the next round, and counted then.
      if (!(error instanceof Unanswered)) await pay();
      throw error;
    });
    await pay();
    return result;
  }
  try {
    const { sources, variations } = plan;
    if (variations.length === 0) await paying((ask) => writeCases(store, ask, sources));
    const experiment = { workspace, proposal, plan: (await planSteps(workspace, proposal))!, advisor };
    await paying((ask) => runExperiment(experiment, ask));
    return await getProposal(store, proposal.id);
  } catch (error) {
    if (error instanceof OverBudget) return updateProposal(store, proposal, { reason: error.message });
    throw error;
  }
}

async function addTokens(store: Store, { id }: Proposal, spent: number): Promise<void> {
  const proposal = await getProposal(store, id);
  await updateProposal(store, proposal, { tokens: (proposal.tokens ?? 0) + spent });
}

interface Experiment {
  readonly workspace: Workspace;
  readonly proposal: Proposal;
  readonly plan: StepPlan;
  readonly advisor: Advisor;
}

/** Whether each version's action was right, at one moment. */
type Outcome = Record<Version, boolean> & { readonly case: Case };

async function runExperiment(experiment: Experiment, ask: Ask): Promise<void> {
  const { workspace, proposal, plan, advisor } = experiment;
  const { settings } = workspace;
  const store = await workspace.store();
  const { id, attempt } = await openAttempt(store, proposal, plan);

  async function replay(questions: readonly (readonly Case[])[]): Promise<Outcome[]> {
    const replays = questions.flatMap((cases, index): Replay[] =>
      [plan.texts.current, plan.texts.candidate].map((skill) => ({ skill, cases, label: `${attempt}.${index + 1}` })),
    );
    const right = await replayMoments(ask, replays, settings.trialConcurrency);
    return questions.flatMap((cases, index) =>
      cases.map((each, at) => ({ case: each, current: right[2 * index]![at]!, candidate: right[2 * index + 1]![at]! })),
    );
  }

  // Answers to one question hang together, so each of the gate's moments gets its own. The screen's may share one.
  const screen = Array<Case[]>(SCREEN_REPEATS).fill([...plan.regressions, ...plan.mistakes]);
  const waves = [...batchesOf(plan.variations, waveSize(advisor))];
  const outcomes: Outcome[] = [];
  for (const [index, wave] of waves.entries()) {
    outcomes.push(...(await replay([...wave.map((each) => [each]), ...(index === 0 ? screen : [])])));
    await store.updateTable("experiments").set({ settled: 1 }).where("id", "=", id).execute();
    const trials = outcomes.filter((outcome) => outcome.case.kind === "variation");
    // Each variation is one draw from the moments of its kind. To draw it again would count its answers twice.
    const gate = await compareVersions({
      tasks: ["a moment like those that went wrong"],
      run: (version, _task, pair) => trials[pair]![version],
      maxRollouts: 2 * trials.length,
      alpha: settings.gateAlpha * shareOfAlpha(attempt),
      minLift: proposal.parent ? 0 : settings.minLift,
      minGain: settings.minGain,
    });
    const result = conclude(plan, outcomes, gate);
    const status = result.verdict === "reject" ? "rejected" : "open";
    await updateProposal(store, proposal, { ...result, status, tried: true, evidenceKind: "step" });
    if (result.verdict !== "undecided" || gate.evidence <= 1) return;
  }
}

/** Each verification that saw a result uses up a share of the error rate. One that still waits keeps its share. */
async function openAttempt(store: Store, proposal: Proposal, plan: StepPlan): Promise<{ id: string; attempt: number }> {
  const question = contentHash(`steps ${proposal.key} ${proposal.parent} ${proposal.candidate}`);
  const settled = store
    .selectFrom("experiments")
    .select("id")
    .where("question", "=", question)
    .where("settled", "=", 1);
  const id = contentHash(`${question} ${(await settled.execute()).length}`);
  const gate = plan.sources.mistakes.map(({ task }) => task);
  const about = { question, at: Date.now(), skill: proposal.key, baseline: proposal.parent ?? "", evaluator: "steps" };
  await insertNew(store, "experiments", [{ ...about, id, settled: false, plan: { gate: gate.map(taskHash) } }]);
  const counted = { id, gate, screen: [], prompting: [], minGain: 0, seed: 0, concurrency: 1, history: [] };
  return { id, attempt: await takeAttempt(store, proposal, counted) };
}

function conclude(plan: StepPlan, outcomes: readonly Outcome[], gate: Comparison): ProposalUpdate {
  const at = (cases: readonly Case[]): Outcome[] => outcomes.filter((outcome) => cases.includes(outcome.case));
  const broken = plan.regressions.find((each) => at([each]).every(({ current, candidate }) => current && !candidate));
  if (broken) {
    const reason = `It is a regression: at ${quoted(broken.moment)} it went wrong each time, where the current version did not.`;
    return { verdict: "reject", reason };
  }
  const trials = at(plan.variations);
  const [now, before] = (["candidate", "current"] as const).map(
    (version) => trials.filter((each) => each[version]).length,
  );
  const seen = `It did the right thing at ${now} of ${trials.length} moments like those that went wrong, against ${before} without it`;
  if (gate.verdict === "accept" && plan.mistakes.length > 0 && !at(plan.mistakes).some(({ candidate }) => candidate)) {
    return { verdict: "undecided", reason: `${seen}, but it repeats the recorded mistake.` };
  }
  const meaning = {
    accept: "a gain beyond noise. That does not show that whole tasks go better",
    reject: "no gain",
    undecided: now! > before! ? "that may be noise" : "no gain",
  }[gate.verdict];
  return { verdict: gate.verdict, reason: `${seen}: ${meaning}.`, gate };
}
