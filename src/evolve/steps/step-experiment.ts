import { batchesOf } from "../../base/collections.js";
import { contentHash } from "../../base/hash.js";
import { redact } from "../../base/redact.js";
import { insertNew, type Store } from "../../base/store/store.js";
import type { Advisor } from "../../models/advisor.js";
import type { Ask } from "../../models/ask.js";
import type { Workspace } from "../../workspace/workspace.js";
import { keepOutputs } from "../compare/outputs.js";
import { type ReportedRun, reportTasks } from "../compare/task-reports.js";
import { testVersions } from "../gate/compare-versions.js";
import type { Comparison } from "../gate/comparison.js";
import type { Version } from "../gate/options.js";
import { type Proposal, updateProposal } from "../register/proposals.js";
import { shareOfAlpha, takeAttempt } from "../trials/plan.js";
import { taskHash } from "../trials/trial.js";
import { type Case, VARIATIONS } from "./cases.js";
import { messages } from "./messages.js";
import { type Replay, replayMoments } from "./replay-moments.js";
import { SCREEN_REPEATS, type StepPlan } from "./step-plan.js";

interface StepExperiment {
  readonly workspace: Workspace;
  readonly proposal: Proposal;
  readonly plan: StepPlan;
  readonly advisor: Advisor;
}

/** Whether each version's action was right, at one moment. */
type Outcome = Record<Version, boolean> & { readonly case: Case; readonly actions: Record<Version, string> };

/** Puts the cases through the regression screen and the gate, and stores the verdict. */
export async function runStepExperiment(experiment: StepExperiment, ask: Ask): Promise<void> {
  const { workspace, proposal, plan, advisor } = experiment;
  const { settings } = workspace;
  const store = await workspace.store();
  const { id, attempt } = await openAttempt(store, proposal, plan);

  async function replay(questions: readonly (readonly Case[])[]): Promise<Outcome[]> {
    const replays = questions.flatMap((cases, index): Replay[] =>
      [plan.texts.current, plan.texts.candidate].map((skill) => ({ skill, cases, label: `${attempt}.${index + 1}` })),
    );
    const steps = await replayMoments(ask, replays, settings.trialConcurrency);
    return questions.flatMap((cases, index) =>
      cases.map((each, at) => {
        const [current, candidate] = [steps[2 * index]![at]!, steps[2 * index + 1]![at]!];
        const actions = { current: current.action, candidate: candidate.action };
        return { case: each, current: current.isRight, candidate: candidate.isRight, actions };
      }),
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
    const gate = await testVersions({
      tasks: ["a moment like those that went wrong"],
      run: (version, _task, pair) => trials[pair]![version],
      maxRollouts: 2 * trials.length,
      alpha: settings.gateAlpha * shareOfAlpha(attempt),
      minLift: proposal.parent ? 0 : settings.minLift,
      minGain: settings.minGain,
    });
    const result = conclude(plan, outcomes, gate);
    const status = result.verdict === "reject" ? "rejected" : "open";
    await updateProposal(store, proposal, {
      ...result,
      gate,
      status,
      tried: true,
      gateKind: "step",
      actor: workspace.actor,
    });
    await keepOutputs(store, proposal, reportTasks(outcomes.flatMap(runsOf)));
    if (result.verdict !== "undecided" || gate.evidence <= 1) return;
  }
}

function runsOf(outcome: Outcome): ReportedRun[] {
  return (["current", "candidate"] as const).map((version) => {
    const output = redact(outcome.actions[version]);
    return { task: outcome.case.moment, version, output, score: Number(outcome[version]), error: null };
  });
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
  return { id, attempt: await takeAttempt(store, proposal, { id, gate }) };
}

function conclude(
  plan: StepPlan,
  outcomes: readonly Outcome[],
  gate: Comparison,
): Pick<Proposal, "verdict" | "reason"> {
  const at = (cases: readonly Case[]): Outcome[] => outcomes.filter((outcome) => cases.includes(outcome.case));
  const broken = plan.regressions.find((each) => at([each]).every(({ current, candidate }) => current && !candidate));
  if (broken) return { verdict: "reject", reason: messages.regression({ moment: broken.moment }) };
  const trials = at(plan.variations);
  const right = (version: Version): number => trials.filter((each) => each[version]).length;
  const [now, before] = [right("candidate"), right("current")];
  const scores = messages.scores({ now, before, moments: trials.length });
  if (gate.verdict === "accept" && plan.mistakes.length > 0 && !at(plan.mistakes).some(({ candidate }) => candidate)) {
    return { verdict: "undecided", reason: messages.repeatsMistake({ scores }) };
  }
  const meaning =
    gate.verdict === "accept" ? "gain" : gate.verdict === "undecided" && now > before ? "maybeNoise" : "noGain";
  return { verdict: gate.verdict, reason: messages[meaning]({ scores }) };
}

/** Enough for a clear gain to pass. The calling agent gets all variations at once, which spares it two rounds. */
export const waveSize = ({ isCaller }: Advisor): number => (isCaller ? VARIATIONS : 10);
