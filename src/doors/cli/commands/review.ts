import type { Command } from "commander";
import { invalid } from "../../../base/errors.js";
import { firstOf, quotation, sentences } from "../../../base/messages/catalogue.js";
import type { Settings } from "../../../base/settings/settings.js";
import { brief } from "../../../base/text.js";
import { describeCost, tokensIn } from "../../../models/budget.js";
import type { ResultOf } from "../../../operations/operation.js";
import { review } from "../../../operations/review.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { agreeToEvict } from "../agree-to-evict.js";
import { commandsFor, type Typed } from "../derive.js";
import { say } from "../language.js";
import { perform } from "../perform.js";
import { show, withWorkspace } from "../program.js";
import { agreesToSpend, describeQuestions, readAnswers } from "../spending.js";
import { table } from "../table.js";
import { term } from "../terms.js";
import { messages } from "./review-messages.js";

const FAILURES_SHOWN = 5;
const SKILLS_SHOWN = 10;
const verify = review["proposals/verify"];

type Proposal = ResultOf<(typeof review)["proposals/reject"]>;
type Listed = ResultOf<typeof review.proposals>["proposals"][number];
type Details = ResultOf<(typeof review)["proposals/show"]>;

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

/** The gate's evidence and probation's, each on its own line. */
function describeEvidence({ gate, gateKind = "task", live, tokens }: Proposal, settings: Settings): string {
  const lines = Object.entries({ [gateKind]: gate, live }).flatMap(([kind, test]) => {
    if (!test) return [];
    const { current, candidate, rollouts } = test;
    if (current === null || candidate === null) return say(messages.oneSided({ kind: term(kind), rollouts }));
    const [evidence, threshold] = [test.evidence.toFixed(1), test.threshold.toFixed(1)];
    return say(messages.evidence({ kind: term(kind), current, candidate, rollouts, evidence, threshold }));
  });
  const cost = tokens ? messages.cost({ cost: describeCost(tokens, settings) }) : undefined;
  return say(sentences(lines.join("\n") || messages.noEvidence(), cost));
}

function statusOf({ status, verified, skillEdited }: Proposal & { readonly skillEdited?: boolean }): string {
  if (!["open", "probation", "registered"].includes(status)) return term(status);
  return say(messages[skillEdited ? "skillEdited" : verified ? "verified" : "unverified"]({ status: term(status) }));
}

export function describeProposal(proposal: Proposal): string {
  const { id, skill, summary, reason, status, live } = proposal;
  const progress = status === "probation" && live ? [live.reason] : [];
  return [
    say(messages.heading({ proposal: id, skill, status: statusOf(proposal) })),
    summary,
    ...new Set([reason, ...progress]),
  ].join("\n  ");
}

async function describeProposals(proposals: readonly Listed[], settings: Settings): Promise<string> {
  if (proposals.length === 0) return say(messages.none());
  const rows = proposals.map((one) => ({
    id: one.id,
    skill: one.skill,
    status: statusOf(one),
    evidence: term(one.evidenceKind ?? "none"),
    cost: one.tokens ? say(describeCost(one.tokens, settings)) : "",
    change: one.summary,
    quote: one.quotes?.[0] ? quotation(one.quotes[0].text) : "",
  }));
  return `${await table(rows)}\n\n${say(messages.showsOne())}`;
}

function describeDetails(details: Details, settings: Settings): string {
  const {
    id,
    rootCause,
    origin,
    quotes = [],
    failures,
    failureCount,
    exampleCount,
    holds,
    status,
    edit,
    evicts,
    state,
  } = details;
  const cases = failures.slice(0, FAILURES_SHOWN).map(({ task, failure, correction, outcome }) => {
    return `  - ${brief(task, 160)}\n    ${brief(failure ?? correction ?? outcome, 160)}`;
  });
  const lines = [
    describeProposal(details),
    `\n${say(messages.cause({ cause: rootCause ? term(rootCause) : messages.notGiven(), origin: term(origin) }))}`,
    describeEvidence(details, settings),
    edit &&
      !edit.keepsEvidence &&
      say(messages[edit.fits ? "editFits" : "editClashes"]({ files: firstOf(edit.paths, 3) })),
    holds.length > 0 && say(messages.holds({ reasons: holds })),
    evicts.length > 0 && say(messages.evicts({ skills: evicts })),
    details.endsProbationOf && say(messages.endsProbation({ proposal: details.endsProbationOf })),
    quotes.length > 0 && [say(messages.quotes()), ...quotes.map(({ text }) => `  > ${brief(text, 300)}`)].join("\n"),
    cases.length > 0 && [say(messages.failures({ count: failureCount })), ...cases].join("\n"),
    exampleCount > 0 && say(messages.examples({ count: exampleCount })),
    `\n${details.diff.trimEnd()}`,
    status === "open" && edit?.fits !== false && `\n${say(messages.next({ proposal: id, state }))}`,
  ];
  return lines.filter(Boolean).join("\n");
}
