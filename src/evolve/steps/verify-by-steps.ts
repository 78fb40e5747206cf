import { type Advisor, Unanswered } from "../../models/advisor.js";
import type { Ask } from "../../models/ask.js";
import { describeCost, OverBudget, tokensIn } from "../../models/budget.js";
import type { Workspace } from "../../workspace/workspace.js";
import { addTokens, getProposal, type Proposal, updateProposal, wrongStatus } from "../register/proposals.js";
import { VARIATIONS, writeCases } from "./cases.js";
import { messages } from "./messages.js";
import { runStepExperiment, waveSize } from "./step-experiment.js";
import { planSteps, tokensFor } from "./step-plan.js";

export interface StepOptions {
  readonly advisor: Advisor;
  /** Tokens, or money such as `0.50usd`. Default: the `tokenBudget` setting. */
  readonly budget?: number | string;
  readonly signal?: AbortSignal;
}

/** About the most tokens that `verifyBySteps` takes. 0 if it would ask nothing. */
export async function estimateSteps(workspace: Workspace, proposal: Proposal, advisor: Advisor): Promise<number> {
  const plan = proposal.status === "open" && !proposal.verified ? await planSteps(workspace, proposal) : undefined;
  return plan && !plan.obstacle ? tokensFor(plan, advisor, VARIATIONS) : 0;
}

/**
 * Replays the moments before the mistakes that an open proposal answers, and stores the verdict and the cost. It
 * registers nothing. It throws `Unanswered` while questions wait for the calling agent.
 */
export async function verifyBySteps(workspace: Workspace, proposal: Proposal, options: StepOptions): Promise<Proposal> {
  if (proposal.verified) return proposal;
  if (proposal.status !== "open") throw wrongStatus(proposal);
  const store = await workspace.store();
  const cap = tokensIn(options.budget, workspace.settings);
  const advisor = options.advisor.within(cap);
  const plan = await planSteps(workspace, proposal);
  if (plan.obstacle) return updateProposal(store, proposal, { reason: plan.obstacle });
  const needed = tokensFor(plan, advisor, waveSize(advisor));
  if (needed > cap) {
    const reason = messages.overBudget({ cost: describeCost(needed, workspace.settings) });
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
    const experiment = { workspace, proposal, plan: await planSteps(workspace, proposal), advisor };
    await paying((ask) => runStepExperiment(experiment, ask));
    return await getProposal(store, proposal.id);
  } catch (error) {
    if (error instanceof OverBudget) return updateProposal(store, proposal, { reason: error.text });
    throw error;
  }
}
