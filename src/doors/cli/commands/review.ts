import { brief, percent } from "../../../base/text.js";
import type { Proposal } from "../../../evolve/register/proposals.js";
import type { ProposalDetails } from "../../../evolve/register/review.js";
import { perform } from "../../../operations/operation.js";
import { review } from "../../../operations/review.js";
import { commandsFor } from "../derive.js";
import { show, withWorkspace } from "../program.js";
import { table } from "../table.js";

const FAILURES_SHOWN = 5;

export const reviewCommands = commandsFor(review, {
  proposals: {
    extend: (command) =>
      command.summary("list proposed changes, or show one with its evidence").argument("[id]", "the proposal to show"),
    async action({ id }, command, usual) {
      if (!id) return usual();
      const details = await withWorkspace(command, (workspace) =>
        perform(workspace, review["proposals/show"], { id: String(id) }),
      );
      await show(command, details, describeDetails);
    },
    report: ({ proposals }) => describeProposals(proposals),
  },
  "proposals/approve": { report: describeProposal },
  "proposals/reject": { report: describeProposal },
  rollback: {
    report: ({ skill, from, to }) =>
      to
        ? `${skill} is back at version ${to}. \`--to ${from}\` undoes this.`
        : `${skill} was new, so it left the library. \`repertoire restore ${skill}\` brings it back.`,
  },
  pin: {
    extend: (command) => command.option("--off", "unpin it"),
    run: (workspace, { skill, off }) => perform(workspace, review.pin, { skill, pinned: !off }),
    report: ({ skill, pinned }) => (pinned ? `${skill} is pinned.` : `${skill} is no longer pinned.`),
  },
});

const statusOf = ({ status, verified }: Proposal): string =>
  ["open", "probation", "registered"].includes(status) ? `${status}, ${verified ? "verified" : "unverified"}` : status;

export function describeProposal(proposal: Proposal): string {
  return `${proposal.id}  ${proposal.skill} (${statusOf(proposal)})\n  ${proposal.summary}\n  ${proposal.reason}`;
}

async function describeProposals(proposals: readonly Proposal[]): Promise<string> {
  if (proposals.length === 0) return "No proposals. `repertoire evolve` drafts them from recorded failures.";
  const rows = proposals.map((one) => ({
    id: one.id,
    skill: one.skill,
    status: statusOf(one),
    cause: one.rootCause,
    change: one.summary,
  }));
  return `${await table(rows)}\n\n\`repertoire proposals ID\` shows one with its diff.`;
}

function describeDetails(details: ProposalDetails): string {
  const { id, rootCause, origin, gate, failures, holds, status } = details;
  const cases = failures.slice(0, FAILURES_SHOWN).map(({ task, failure, correction, outcome }) => {
    return `  - ${brief(task, 160)}\n    ${brief(failure ?? correction ?? outcome, 160)}`;
  });
  const lines = [
    describeProposal(details),
    `\nCause: ${rootCause ?? "not given"} (from ${origin})`,
    gate &&
      `Evidence: ${percent(gate.current)} to ${percent(gate.candidate)} over ${gate.rollouts} runs; ${gate.evidence.toFixed(1)} of the ${gate.threshold.toFixed(1)} needed.`,
    holds.length > 0 && `Needs approval because ${holds.join("; ")}.`,
    cases.length > 0 && `Written from:\n${cases.join("\n")}`,
    `\n${details.diff.trimEnd()}`,
    status === "open" &&
      `\n\`repertoire approve ${id}\`, with --probation to try it live, or \`repertoire reject ${id}\`.`,
  ];
  return lines.filter(Boolean).join("\n");
}
