import type { Command } from "commander";
import { invalid } from "../../../base/errors.js";
import { firstOf, sentences } from "../../../base/messages/catalogue.js";
import { describeCost, tokensIn } from "../../../models/budget.js";
import { review } from "../../../operations/review.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { agreeToEvict } from "../agree-to-evict.js";
import { commandsFor, type Typed } from "../derive.js";
import { perform } from "../perform.js";
import { show, withWorkspace } from "../program.js";
import { agreesToSpend, describeQuestions, readAnswers } from "../spending.js";
import { describeDetails, describeEvidence, describeProposal, describeProposals } from "./proposal-report.js";
import { messages } from "./review-messages.js";

const SKILLS_SHOWN = 10;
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
  "proposals/approve": {
    async action({ id, probation, share }, command, usual) {
      if (probation || share) return usual();
      const details = await withWorkspace(command, (workspace) => perform(workspace, review["proposals/show"], { id }));
      await agreeToEvict(command, details.evicts);
      return usual();
    },
    report: describeProposal,
  },
  "proposals/reject": { report: describeProposal },
  rollback: {
    extend: (command) => command.registeredArguments[0]!.argOptional(),
    action: ({ skill }, command, usual) => (skill === undefined ? withWorkspace(command, askWhatToUndo) : usual()),
    report: ({ skill, from, to }) =>
      /\.md$/.test(skill)
        ? messages.lineRemoved({ skill })
        : to
          ? messages.wentBack({ skill, version: to, from: from ?? undefined })
          : messages.left({ skill }),
  },
  pin: {
    extend: (command) => command.option("--off", "unpin it"),
    run: (workspace, { skill, off, seen }) => perform(workspace, review.pin, { skill, pinned: !off, seen }),
    report: ({ skill, pinned }) => messages[pinned ? "pinned" : "unpinned"]({ skill }),
  },
});

async function askWhatToUndo(workspace: Workspace): Promise<never> {
  const { proposals } = await perform(workspace, review.proposals, { status: "registered" });
  const skills = [...new Set(proposals.map(({ skill }) => skill))];
  const changed = skills.length > 0 && messages.canUndo({ skills: firstOf(skills, SKILLS_SHOWN) });
  throw invalid(sentences(messages.undoWhat(), changed));
}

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
