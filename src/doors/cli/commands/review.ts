import type { Command } from "commander";
import { brief, percent } from "../../../base/text.js";
import type { Proposal } from "../../../evolve/register/proposal.js";
import type { ProposalDetails } from "../../../operations/review/operations.js";
import { answer } from "../answer.js";
import { table } from "../table.js";

const FAILURES_SHOWN = 5;

const operations = (): Promise<typeof import("../../../operations/review/operations.js")> =>
  import("../../../operations/review/operations.js");

export function reviewCommands(program: Command): void {
  program
    .command("proposals")
    .summary("list proposed changes, or show one with its evidence")
    .description("list proposed changes, or show one with its diff, cause and evidence")
    .argument("[id]", "the proposal to show")
    .option("--skill <name>", "only those for this skill")
    .option("--status <status>", "open, probation, registered, rejected, rolled-back or outdated")
    .action(async (id: string | undefined, options, command: Command) => {
      const { proposals, showProposal } = await operations();
      if (id) await answer(command, showProposal, { id }, describeDetails);
      else await answer(command, proposals, options, ({ proposals }) => describeProposals(proposals));
    });

  program
    .command("approve")
    .description("register a proposal, or put it on probation")
    .argument("<id>")
    .option("--probation", "let it serve a share of live runs, which promote it or roll it back")
    .option("--share <share>", "that share, such as 0.2", Number)
    .option("--force", "register it although it was rejected")
    .action(async (id: string, options, command: Command) =>
      answer(command, (await operations()).approve, { id, ...options }, describeProposal),
    );

  program
    .command("reject")
    .description("refuse a proposal, and remember its idea")
    .argument("<id>")
    .option("--reason <text>", "why")
    .action(async (id: string, options, command: Command) =>
      answer(command, (await operations()).reject, { id, ...options }, describeProposal),
    );

  program
    .command("rollback")
    .description("restore a skill's version before, byte for byte")
    .argument("<skill>")
    .option("--to <version>", "go to this stored version")
    .option("--force", "roll back although the skill was edited since; the edit is kept as a version")
    .action(async (skill: string, options, command: Command) =>
      answer(command, (await operations()).rollback, { skill, ...options }, ({ skill, from, to }) =>
        to
          ? `${skill} is back at version ${to}. \`--to ${from}\` undoes this.`
          : `${skill} was new, so it left the library. \`repertoire restore ${skill}\` brings it back.`,
      ),
    );

  program
    .command("pin")
    .description("keep a skill from being changed or archived without your word")
    .argument("<skill>")
    .option("--off", "unpin it")
    .action(async (skill: string, { off }, command: Command) =>
      answer(command, (await operations()).pin, { skill, pinned: !off }, ({ skill, pinned }) =>
        pinned ? `${skill} is pinned.` : `${skill} is no longer pinned.`,
      ),
    );
}

const standing = ({ status, verified }: Proposal): string =>
  ["open", "probation", "registered"].includes(status) ? `${status}, ${verified ? "verified" : "unverified"}` : status;

export function describeProposal(proposal: Proposal): string {
  return `${proposal.id}  ${proposal.skill} (${standing(proposal)})\n  ${proposal.summary}\n  ${proposal.reason}`;
}

async function describeProposals(proposals: readonly Proposal[]): Promise<string> {
  if (proposals.length === 0) return "No proposals. `repertoire evolve` drafts them from recorded failures.";
  const rows = proposals.map((one) => [one.id, one.skill, standing(one), one.rootCause ?? "", one.summary]);
  const listing = await table(["id", "skill", "status", "cause", "change"], rows);
  return `${listing}\n\n\`repertoire proposals ID\` shows one with its diff.`;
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
