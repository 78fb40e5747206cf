import { batchesOf } from "../../base/collections.js";
import { redact } from "../../base/redact.js";
import { quoted } from "../../base/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Comparison } from "../gate/comparison.js";
import { differenceOf } from "../register/difference.js";
import type { Proposal } from "../register/proposals.js";
import { updateProposal } from "../register/proposals.js";
import type { Experiment } from "../trials/experiment.js";
import { openExperiment, runGate, runTrial } from "../trials/experiment.js";
import { type Plan, releaseAttempt, shareOfAlpha, takeAttempt } from "../trials/plan.js";
import { runsLeft, type TrialSession } from "../trials/session.js";
import { duplicated } from "./duplicates.js";
import type { Objection } from "./free-checks.js";

export interface Checked {
  readonly proposal: Proposal;
  readonly objection?: Objection;
}

const OUT_OF_BUDGET = "The budget ran out; the next run takes up where this one stopped.";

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
  const conclude = async (verdict: Proposal["verdict"], reason: string, gate?: Comparison): Promise<Proposal> => {
    if (proposal.verified && verdict === "undecided") {
      workspace.notice(`${proposal.skill} keeps its step evidence, as whole tasks settled nothing. ${redact(reason)}`);
      return proposal;
    }
    return updateProposal(store, proposal, {
      verdict,
      reason: redact(reason),
      gate,
      evidenceKind: gate && gate.candidate !== null ? "task" : undefined,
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
    const lack = session.runner.needsCases
      ? "The skill has no evals/evals.json to be graded by"
      : "There are no tasks to try it on";
    return { proposal: proposal.gate ? proposal : await conclude("undecided", `${lack}, so it is not verified.`) };
  }
  const { broken, unrepaired, finished } = await screenForRegressions(experiment, settings.screenRepeats);
  if (broken.length > 0) {
    const passing = parent ? "the current version passed" : "it passed without this skill";
    const reason = `It is a regression: ${quoted(broken[0]!)} failed ${settings.screenRepeats} times in a row, where ${passing} each time.`;
    return { proposal: await conclude("reject", reason), objection: { reason, tasks: broken } };
  }
  if (!finished) return { proposal: await conclude("undecided", OUT_OF_BUDGET) };

  const alpha = settings.gateAlpha * shareOfAlpha(await takeAttempt(store, proposal, experiment.plan));
  const gate = await runGate(experiment, alpha);
  if (gate.candidate === null) await releaseAttempt(store, experiment.plan);
  const isOutOfBudget = gate.verdict === "undecided" && runsLeft(session) < 2;
  const remarks = [gate.reason, remarkOnIncumbents(experiment.plan), isOutOfBudget && OUT_OF_BUDGET];
  const judged = await conclude(gate.verdict, remarks.filter(Boolean).join(" "), gate);
  const worthRewriting = gate.verdict === "reject" && unrepaired.length > 0;
  const objection = { reason: "It does not repair the failure that it was written for.", tasks: unrepaired };
  return { proposal: judged, objection: worthRewriting ? objection : undefined };
}

function remarkOnIncumbents({ incumbents = {} }: Plan): string | undefined {
  const names = [...new Set(Object.values(incumbents).map(({ name }) => name))];
  return names.length > 0 ? `It ran against ${names.join(" or ")} on the tasks that load that already.` : undefined;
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
