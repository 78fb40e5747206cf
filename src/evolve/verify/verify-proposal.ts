import { redact } from "../../base/redact.js";
import { quoted } from "../../base/text.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Comparison } from "../gate/comparison.js";
import { differenceOf } from "../register/difference.js";
import type { Proposal } from "../register/proposal.js";
import { updateProposal } from "../register/proposals.js";
import { releaseAttempt, shareOfAlpha, takeAttempt } from "../trials/attempts.js";
import type { TrialSession } from "../trials/bench.js";
import { Experiment } from "../trials/experiment.js";
import { openPlan } from "../trials/plan.js";
import { chooseTasks } from "./choose-tasks.js";
import { duplicated } from "./duplicates.js";
import type { Objection } from "./objection.js";
import { screenForRegressions } from "./regression-screen.js";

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
  const { key, parent, candidate, evidence, related } = proposal;
  const conclude = async (verdict: Proposal["verdict"], reason: string, gate?: Comparison): Promise<Proposal> =>
    updateProposal(store, proposal, {
      verdict,
      reason: redact(reason),
      gate,
      tried: true,
      status: verdict === "reject" ? "rejected" : "open",
    });

  const difference = await differenceOf(store, proposal);
  // A duplicate may have been registered while this one waited.
  const reason = await duplicated({ ...difference, key }, workspace);
  if (reason)
    return { proposal: await updateProposal(store, proposal, { status: "rejected", verdict: "reject", reason }) };
  if (!session || proposal.verified) return { proposal };

  const { needsCases } = session.runner;
  const sources = { ...difference, key, evidence, related, given, needsCases };
  const { choice, known } = await chooseTasks(workspace, sources);
  if (choice.gate.length === 0) {
    const lack = needsCases ? "The skill has no evals/evals.json to be graded by" : "There are no tasks to try it on";
    return { proposal: proposal.gate ? proposal : await conclude("undecided", `${lack}, so it is not verified.`) };
  }

  const question = { key, parent, candidate, given };
  const plan = await openPlan(workspace, session, question, choice, known);
  const experiment = await Experiment.open(workspace, session, question, plan);
  const { broken, unrepaired, finished } = await screenForRegressions(experiment, settings.screenRepeats);
  if (broken.length > 0) {
    const passing = parent ? "the current version passed" : "it passed with no skill";
    const reason = `It is a regression: ${quoted(broken[0]!)} failed ${settings.screenRepeats} times in a row, where ${passing} each time.`;
    return { proposal: await conclude("reject", reason), objection: { reason, tasks: broken } };
  }
  if (!finished) return { proposal: await conclude("undecided", OUT_OF_BUDGET) };

  const alpha = settings.gateAlpha * shareOfAlpha(await takeAttempt(store, question, plan));
  const gate = await experiment.gate({ alpha, minLift: parent ? 0 : settings.minLift });
  if (gate.candidate === null) await releaseAttempt(store, plan);
  const starved = gate.verdict === "undecided" && session.spent + 2 > session.budget;
  const judged = await conclude(gate.verdict, starved ? `${gate.reason} ${OUT_OF_BUDGET}` : gate.reason, gate);
  const worthRewriting = gate.verdict === "reject" && unrepaired.length > 0;
  const objection = { reason: "It does not repair the failure that it was written for.", tasks: unrepaired };
  return { proposal: judged, objection: worthRewriting ? objection : undefined };
}
