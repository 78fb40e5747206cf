import { invalid } from "../../base/errors.js";
import { finishChanges } from "../../library/changes.js";
import { type HandedQuestion, keepAnswers, openAdvisor, unlessWaiting } from "../../models/advisor.js";
import type { Workspace } from "../../workspace/workspace.js";
import { carryOver } from "../register/edits.js";
import { getProposal, type Proposal } from "../register/proposals.js";
import { messages } from "./messages.js";
import { estimateSteps, type StepOptions, verifyBySteps } from "./verify-by-steps.js";

export interface VerifyOptions extends Omit<StepOptions, "advisor"> {
  /** A coding agent's name, or `model`. */
  readonly with?: string;
  /** Without it, neither is asked, and only the estimate is given. */
  readonly yes?: boolean;
  /** With either of these, the calling agent answers. */
  readonly questions?: boolean;
  readonly answers?: Readonly<Record<string, unknown>>;
}

export interface Verification {
  readonly proposal: Proposal;
  readonly estimate: { readonly with: string; readonly tokens: number };
  /** Those that wait for the calling agent. */
  readonly questions: readonly HandedQuestion[];
}

export async function verifyOnRequest(workspace: Workspace, id: string, options: VerifyOptions): Promise<Verification> {
  const isCaller = options.questions || options.answers !== undefined;
  if (isCaller && options.with) throw invalid(messages.twoAdvisors());
  await finishChanges(workspace);
  const store = await workspace.store();
  const proposal = await carryOver(workspace, await getProposal(store, id));
  const advisor = await openAdvisor(workspace, isCaller ? "caller" : options.with);
  keepAnswers(workspace.home, options.answers ?? {});
  const estimate = { with: advisor.name, tokens: await estimateSteps(workspace, proposal, advisor) };
  if (isCaller || options.yes || estimate.tokens === 0) {
    await unlessWaiting(verifyBySteps(workspace, proposal, { ...options, advisor }));
  }
  return { proposal: await getProposal(store, proposal.id), estimate, questions: advisor.questions };
}
