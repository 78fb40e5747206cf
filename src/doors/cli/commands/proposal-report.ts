import { firstOf, quotation, sentences } from "../../../base/messages/catalogue.js";
import type { Settings } from "../../../base/settings/settings.js";
import { brief } from "../../../base/text.js";
import { describeCost } from "../../../models/budget.js";
import type { ResultOf } from "../../../operations/operation.js";
import type { review } from "../../../operations/review.js";
import { say } from "../language.js";
import { table } from "../table.js";
import { term } from "../terms.js";
import { messages } from "./review-messages.js";

const FAILURES_SHOWN = 5;

type Proposal = ResultOf<(typeof review)["proposals/reject"]>;
type Listed = ResultOf<typeof review.proposals>["proposals"][number];
type Details = ResultOf<(typeof review)["proposals/show"]>;

/** The gate's evidence and probation's, each on its own line. */
export function describeEvidence({ gate, gateKind = "task", live, tokens }: Proposal, settings: Settings): string {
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

export async function describeProposals(proposals: readonly Listed[], settings: Settings): Promise<string> {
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

export function describeDetails(details: Details, settings: Settings): string {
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
