import type { Command } from "commander";
import type { Settings } from "../../../base/settings/settings.js";
import { brief, percent, quoted } from "../../../base/text.js";
import type { Proposal } from "../../../evolve/register/proposals.js";
import type { ProposalDetails } from "../../../evolve/register/review.js";
import { describeCost, tokensIn } from "../../../models/budget.js";
import { perform } from "../../../operations/operation.js";
import { review } from "../../../operations/review.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { commandsFor, type Typed } from "../derive.js";
import { show, withWorkspace } from "../program.js";
import { agreesToSpend, describeQuestions, readAnswers } from "../spending.js";
import { table } from "../table.js";

const FAILURES_SHOWN = 5;
const verify = review["proposals/verify"];

export const reviewCommands = commandsFor(review, {
  proposals: {
    extend: (command) =>
      command.summary("list proposed changes, or show one with its evidence").argument("[id]", "the proposal to show"),
    action: ({ id, ...filter }, command) =>
      withWorkspace(command, async (workspace) => {
        const { settings } = workspace;
        if (id) {
          const details = await perform(workspace, review["proposals/show"], { id: String(id) });
          return show(command, details, () => describeDetails(details, settings));
        }
        const result = await perform(workspace, review.proposals, filter);
        return show(command, result, ({ proposals }) => describeProposals(proposals, settings));
      }),
  },
  "proposals/verify": {
    extend: (command) => command.option("--answers <file>", "take that agent's answers, as JSON (- for stdin)"),
    action: (typed, command) => withWorkspace(command, (workspace) => runVerify(workspace, typed, command)),
  },
  "proposals/approve": { report: describeProposal },
  "proposals/reject": { report: describeProposal },
  rollback: {
    report: ({ skill, from, to }) =>
      /\.md$/.test(skill)
        ? `The line that was added last has left ${skill}.`
        : to
          ? `${skill} is back at version ${to}. \`--to ${from}\` undoes this.`
          : `${skill} was new, so it left the library. \`repertoire restore ${skill}\` brings it back.`,
  },
  pin: {
    extend: (command) => command.option("--off", "unpin it"),
    run: (workspace, { skill, off }) => perform(workspace, review.pin, { skill, pinned: !off }),
    report: ({ skill, pinned }) => (pinned ? `${skill} is pinned.` : `${skill} is no longer pinned.`),
  },
});

const FRESH_AGENTS =
  "Give each question to a fresh agent that sees nothing else. One that knows the correction, or the other version, spoils the trial.";

async function runVerify(workspace: Workspace, typed: Typed<typeof verify>, command: Command): Promise<void> {
  const { settings } = workspace;
  const answers = typed.answers && readAnswers(String(typed.answers));
  let result = await perform(workspace, verify, { ...typed, answers, yes: false });
  const { estimate, questions } = result;
  if (estimate.tokens > 0 && !typed.questions && !answers) {
    if (await agreesToSpend(command, settings, typed, estimate)) {
      result = await perform(workspace, verify, { ...typed, yes: true });
    }
  }
  const { proposal } = result;
  if (questions.length === 0 && !proposal.verified) process.exitCode = 1;
  await show(command, result, () => {
    if (questions.length === 0) return `${describeProposal(proposal)}\n${describeEvidence(proposal, settings)}`;
    const again = `repertoire verify ${proposal.id}${typed.budget ? ` --budget ${tokensIn(typed.budget, settings)}` : ""}`;
    const cost = `All rounds take about ${describeCost(estimate.tokens, settings)}.`;
    return `${cost} ${FRESH_AGENTS}\n\n${describeQuestions(questions, again)}`;
  });
}

function describeEvidence({ evidenceKind, gate, tokens }: Proposal, settings: Settings): string {
  const figures =
    gate &&
    `, ${percent(gate.current)} to ${percent(gate.candidate)} over ${gate.rollouts} runs; ${gate.evidence.toFixed(1)} of the ${gate.threshold.toFixed(1)} needed`;
  return `Evidence: ${evidenceKind ?? "none"}${figures ?? ""}.${tokens ? ` It cost ${describeCost(tokens, settings)}.` : ""}`;
}

const statusOf = ({ status, verified }: Proposal): string =>
  ["open", "probation", "registered"].includes(status) ? `${status}, ${verified ? "verified" : "unverified"}` : status;

export function describeProposal(proposal: Proposal): string {
  return `${proposal.id}  ${proposal.skill} (${statusOf(proposal)})\n  ${proposal.summary}\n  ${proposal.reason}`;
}

async function describeProposals(proposals: readonly Proposal[], settings: Settings): Promise<string> {
  if (proposals.length === 0) return "No proposals. `repertoire learn` drafts them from your work.";
  const rows = proposals.map((one) => ({
    id: one.id,
    skill: one.skill,
    status: statusOf(one),
    evidence: one.evidenceKind ?? "none",
    cost: one.tokens ? describeCost(one.tokens, settings) : "",
    change: one.summary,
    quote: one.quotes?.[0] ? quoted(one.quotes[0].text) : "",
  }));
  return `${await table(rows)}\n\n\`repertoire proposals ID\` shows one with its diff.`;
}

function describeDetails(details: ProposalDetails, settings: Settings): string {
  const { id, rootCause, origin, quotes = [], failures, holds, status } = details;
  const cases = failures.slice(0, FAILURES_SHOWN).map(({ task, failure, correction, outcome }) => {
    return `  - ${brief(task, 160)}\n    ${brief(failure ?? correction ?? outcome, 160)}`;
  });
  const lines = [
    describeProposal(details),
    `\nCause: ${rootCause ?? "not given"} (from ${origin})`,
    describeEvidence(details, settings),
    holds.length > 0 && `Needs approval because ${holds.join("; ")}.`,
    quotes.length > 0 && `Quotes:\n${quotes.map(({ text }) => `  > ${brief(text, 300)}`).join("\n")}`,
    cases.length > 0 && `Written from:\n${cases.join("\n")}`,
    `\n${details.diff.trimEnd()}`,
    status === "open" &&
      `\n\`repertoire verify ${id}\` tests it. \`repertoire approve ${id}\`, with --probation to try it live, or \`repertoire reject ${id}\`.`,
  ];
  return lines.filter(Boolean).join("\n");
}
