import { batchesOf } from "../../base/collections.js";
import { sentences } from "../../base/messages/catalogue.js";
import type { Message, Text } from "../../base/messages/message.js";
import type { Store } from "../../base/store/store.js";
import type { Workspace } from "../../workspace/workspace.js";
import { keepOutputs } from "../compare/outputs.js";
import { reportExperiment } from "../compare/task-reports.js";
import type { Comparison } from "../gate/comparison.js";
import { differenceOf } from "../register/difference.js";
import type { Proposal } from "../register/proposals.js";
import { addTokens, updateProposal } from "../register/proposals.js";
import type { Experiment } from "../trials/experiment.js";
import { openExperiment, runGate, runTrial } from "../trials/experiment.js";
import { type Plan, releaseAttempt, shareOfAlpha, takeAttempt } from "../trials/plan.js";
import { runsLeft, type TrialSession } from "../trials/session.js";
import { duplicated } from "./duplicates.js";
import type { Objection } from "./free-checks.js";
import { messages } from "./messages.js";

export interface Checked {
  readonly proposal: Proposal;
  readonly objection?: Objection;
}

/** Puts an open proposal through the regression screen and the gate, and stores the verdict. It registers nothing. */
export async function verifyProposal(
  workspace: Workspace,
  session: TrialSession | undefined,
  proposal: Proposal,
  given?: readonly string[],
): Promise<Checked> {
  const store = await workspace.store();
  const { settings } = workspace;
  const { key, parent } = proposal;
  const conclude = async (verdict: Proposal["verdict"], reason: Text, gate?: Comparison): Promise<Proposal> => {
    if (proposal.verified && verdict === "undecided") {
      workspace.notice(messages.keepsSteps({ skill: proposal.skill, reason }));
      return proposal;
    }
    return updateProposal(store, proposal, {
      verdict,
      reason,
      gate,
      actor: workspace.actor,
      gateKind: gate && gate.candidate !== null ? "task" : undefined,
      tried: true,
      status: verdict === "reject" ? "rejected" : "open",
    });
  };

  const difference = await differenceOf(store, proposal);
  // A duplicate may have been registered while this one waited.
  const reason = await duplicated({ ...difference, key }, workspace);
  if (reason)
    return { proposal: await updateProposal(store, proposal, { status: "rejected", verdict: "reject", reason }) };
  if (!session || (proposal.verified && proposal.evidenceKind !== "step")) return { proposal };

  const experiment = await openExperiment(workspace, session, {
    ...proposal,
    ...difference,
    given,
    isNewSkill: !parent,
  });
  if (!experiment) {
    const lack = session.runner.needsCases ? messages.noEvals() : messages.noTasks();
    return { proposal: proposal.gate ? proposal : await conclude("undecided", lack) };
  }

  const { broken, unrepaired, finished } = await screenForRegressions(experiment, settings.screenRepeats);
  if (broken.length > 0) {
    const reason = messages[parent ? "regression" : "worseThanNone"]({
      task: broken[0]!,
      repeats: settings.screenRepeats,
    });
    await keepRuns(store, proposal, experiment);
    return { proposal: await conclude("reject", reason), objection: { reason, tasks: broken } };
  }
  if (!finished) {
    await keepRuns(store, proposal, experiment);
    return { proposal: await conclude("undecided", messages.outOfBudget()) };
  }

  const alpha = settings.gateAlpha * shareOfAlpha(await takeAttempt(store, proposal, experiment.plan));
  const gate = await runGate(experiment, alpha);
  if (gate.candidate === null) await releaseAttempt(store, experiment.plan);
  await keepRuns(store, proposal, experiment);
  const isOutOfBudget = gate.verdict === "undecided" && runsLeft(session) < 2;
  const remarks = sentences(gate.reason, remarkOnIncumbents(experiment.plan), isOutOfBudget && messages.outOfBudget());
  const judged = await conclude(gate.verdict, remarks, gate);
  const worthRewriting = gate.verdict === "reject" && unrepaired.length > 0;
  const objection = { reason: messages.unrepaired(), tasks: unrepaired };
  return { proposal: judged, objection: worthRewriting ? objection : undefined };
}

/** Outputs and costs are known only of this call's runs, so a call that ran nothing keeps the earlier ones. */
async function keepRuns(store: Store, proposal: Proposal, experiment: Experiment): Promise<void> {
  const runs = [...experiment.seen.values()];
  const spent = runs.reduce((sum, { tokens = 0 }) => sum + tokens, 0);
  if (runs.length > 0) await keepOutputs(store, proposal, await reportExperiment(experiment));
  if (spent > 0) await addTokens(store, proposal, spent);
}

function remarkOnIncumbents({ incumbents = {} }: Plan): Message | undefined {
  const names = [...new Set(Object.values(incumbents).map(({ name }) => name))];
  return names.length > 0 ? messages.incumbents({ skills: names }) : undefined;
}

interface ScreenResult {
  /** Tasks that the candidate failed every time, while its parent passed every time. */
  readonly broken: readonly string[];
  /** The prompting failure, if both versions failed it every time. */
  readonly unrepaired: readonly string[];
  /** False if the budget ran out first. */
  readonly finished: boolean;
}

const PASS = 0.5;
/** Graded scores on either side of the pass mark may differ by next to nothing. */
const CLEAR_LOSS = 0.25;

type Finding = "broken" | "unrepaired" | "fine" | "unfinished";

/** Replays a few past tasks. Agents are noisy, so one failure proves nothing. */
async function screenForRegressions(experiment: Experiment, repeats: number): Promise<ScreenResult> {
  const { screen, prompting, concurrency } = experiment.plan;

  async function examine(task: string): Promise<Finding> {
    let parentAlwaysPassed = true;
    for (let repeat = 0; repeat < repeats; repeat++) {
      const candidate = await runTrial(experiment, "screen", "candidate", repeat, task);
      if (!candidate) return "unfinished";
      if (candidate.score === null || candidate.score >= PASS) return "fine";
      if (!parentAlwaysPassed) continue;
      const parent = await runTrial(experiment, "screen", "current", repeat, task);
      if (!parent) return "unfinished";
      parentAlwaysPassed = parent.score !== null && parent.score >= Math.max(PASS, candidate.score + CLEAR_LOSS);
      if (!parentAlwaysPassed && !prompting.includes(task)) return "fine";
    }
    return parentAlwaysPassed ? "broken" : "unrepaired";
  }

  const tasks = [...new Set([...prompting, ...screen])];
  const findings: Finding[] = [];
  for (const batch of batchesOf(tasks, concurrency)) {
    if (!findings.includes("broken")) findings.push(...(await Promise.all(batch.map(examine))));
  }
  const found = (finding: Finding): string[] => tasks.filter((_, index) => findings[index] === finding);
  return { broken: found("broken"), unrepaired: found("unrepaired"), finished: !findings.includes("unfinished") };
}
