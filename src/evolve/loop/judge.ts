import { hasKind } from "../../base/errors.js";
import type { Workspace } from "../../workspace/workspace.js";
import { differenceOf } from "../register/difference.js";
import { holdsOn } from "../register/holds.js";
import type { Proposal } from "../register/proposal.js";
import { getProposal, updateProposal } from "../register/proposals.js";
import { registerProposal } from "../register/register.js";
import type { Bench } from "../trials/bench.js";
import { duplicated } from "../verify/duplicates.js";
import { type Judged, verifyProposal } from "../verify/verify-proposal.js";

export interface Judging {
  readonly bench: Bench | undefined;
  /** Registers verified text changes to skills that a person wrote, too. */
  readonly apply?: boolean;
  readonly tasks?: readonly string[];
}

/** Takes an open proposal as far as it can go unattended: through its trials and, if nothing holds it, into the library. */
export async function judge(
  workspace: Workspace,
  proposal: Proposal,
  { bench, apply, tasks }: Judging,
): Promise<Judged> {
  if (proposal.status !== "open") return { proposal };
  const store = await workspace.store();
  // A twin may have been registered while this one waited.
  const twin = await duplicated({ ...(await differenceOf(store, proposal)), key: proposal.key }, workspace);
  if (twin)
    return { proposal: await updateProposal(store, proposal, { status: "rejected", verdict: "reject", reason: twin }) };

  const judged = bench && !proposal.verified ? await verifyProposal(workspace, bench, proposal, tasks) : { proposal };
  const { status, verified, gate } = judged.proposal;
  if (status !== "open" || !verified) return judged;

  const evidence = gate?.reason ?? "It is verified.";
  const holds = await holdsOn(workspace, judged.proposal, apply);
  if (holds.length > 0) {
    const reason = `${evidence} It waits for \`repertoire approve ${proposal.id}\`, because ${holds.join(", and ")}.`;
    return { proposal: await updateProposal(store, judged.proposal, { reason }) };
  }
  try {
    return { proposal: await registerProposal(workspace, judged.proposal, evidence) };
  } catch (error) {
    if (!hasKind(error, "conflict")) throw error;
    const now = await getProposal(store, proposal.id);
    return {
      proposal:
        now.status === "open" ? await updateProposal(store, now, { reason: `${evidence} ${error.message}` }) : now,
    };
  }
}
