import { z } from "zod";
import { RepertoireError, textOf } from "../../base/errors.js";
import { estimateTokens } from "../../base/tokens.js";
import { isSeenFrom } from "../../library/names.js";
import { type Advisor, type HandedQuestion, keepAnswers, openAdvisor, Unanswered } from "../../models/advisor.js";
import { askFor } from "../../models/ask.js";
import { OverBudget, tokensIn } from "../../models/budget.js";
import { type ImportCounts, importTranscripts } from "../../records/import/import-transcripts.js";
import type { Workspace } from "../../workspace/workspace.js";
import { carryOverAll } from "../register/edits.js";
import { findProposals, type Proposal, updateProposal } from "../register/proposals.js";
import { fitsLibrary } from "../register/register.js";
import { gatherEvidence, noteJudged, subjectsOf } from "./evidence.js";
import type { Change, Evidence, Lead } from "./lead.js";
import { lessonLeads } from "./lesson-leads.js";
import { mergeLeads } from "./merge-leads.js";
import { messages } from "./messages.js";
import { draftFor, ideaOf, PLAIN, proposeDraft } from "./propose-change.js";
import { routineLeads } from "./routine-leads.js";
import { routingLeads } from "./routing-leads.js";

export interface LearnOptions {
  /** Transcript files or folders. Default: the agents' own. */
  readonly paths?: readonly string[];
  readonly with?: string;
  readonly budget?: number | string;
  readonly yes?: boolean;
  /** Asked in place of `yes`, if there is something to spend on. */
  readonly agrees?: (estimate: Estimate) => Promise<boolean>;
  readonly questions?: boolean;
  readonly answers?: Readonly<Record<string, unknown>>;
  readonly signal?: AbortSignal;
}

export interface Estimate {
  readonly with: string;
  readonly tokens: number;
}

export interface Learned {
  /** All that wait for a decision, oldest first. */
  readonly proposals: readonly Proposal[];
  readonly imported?: ImportCounts;
  /** The tasks that were looked at. */
  readonly tasks: number;
  /** How many leads no model has judged. */
  readonly unjudged: number;
  readonly estimate?: Estimate;
  /** The tokens that were spent. */
  readonly tokens: number;
  /** Those that wait for the calling agent. */
  readonly questions: readonly HandedQuestion[];
}

const ANSWER_TOKENS = 600;
const MOST_CHANGES = 5;
/** They all land in the calling agent's context, so the rest wait for another call. */
const HANDED_TOKENS = 20_000;

/** Imports new transcripts, and opens proposals from them. It changes no skill and no project. */
export async function learn(workspace: Workspace, options: LearnOptions = {}): Promise<Learned> {
  const { settings } = workspace;
  const cap = tokensIn(options.budget, settings);
  const isHanded = Boolean(options.questions || options.answers);
  if (options.answers) keepAnswers(workspace.home, options.answers);
  // An import would change the questions that the answers are for.
  const imported = options.answers ? undefined : await importTranscripts(workspace, options);
  await carryOverAll(workspace);

  const advisor = (await advisorFor(workspace, isHanded ? "caller" : options.with))?.within(cap);
  const evidence = await gatherEvidence(workspace, advisor !== undefined);
  const leads = await findLeads(workspace, evidence);
  const estimate = advisor && {
    with: advisor.name,
    tokens: leads.reduce((sum, lead) => sum + advisor.overhead + costOf(lead), 0),
  };
  const mayAsk = estimate && leads.length > 0 && (isHanded || (await options.agrees?.(estimate)) || options.yes);
  const unjudged = advisor && mayAsk ? await judgeAll(workspace, advisor, leads, options.signal) : leads;
  for (const lead of isHanded ? [] : unjudged) await open(workspace, evidence, lead, lead.plain, PLAIN);

  return {
    proposals: await waitingProposals(workspace, evidence),
    imported,
    tasks: evidence.tasks.length,
    unjudged: unjudged.length,
    estimate,
    tokens: advisor?.spent ?? 0,
    questions: advisor?.questions ?? [],
  };
}

/** A coding agent that merely is on the PATH is not asked. */
async function advisorFor(workspace: Workspace, named?: string): Promise<Advisor | undefined> {
  const { reflectWith, model } = workspace.settings;
  const isSetUp = reflectWith === "auto" ? Boolean(model) : reflectWith !== "none";
  return named || isSetUp ? openAdvisor(workspace, named) : undefined;
}

async function findLeads(workspace: Workspace, evidence: Evidence): Promise<Lead[]> {
  const leads: Lead[] = [];
  for (const find of [routineLeads, lessonLeads, routingLeads, mergeLeads])
    leads.push(...(await find(workspace, evidence)));
  return leads;
}

function answerTo({ fields }: Lead): z.ZodType<{ proposals: Change[] }> {
  const why = z.string().trim().min(1).max(400).describe("One sentence for the user.");
  const quotes = z
    .array(z.string())
    .min(1)
    .describe("Short passages that show it, copied exactly from single values above.");
  return z.object({ proposals: z.array(z.object({ why, quotes, ...fields })).max(MOST_CHANGES) });
}

const costOf = (lead: Lead): number =>
  estimateTokens(lead.question + JSON.stringify(z.toJSONSchema(answerTo(lead), { io: "input" }))) + ANSWER_TOKENS;

/** Opens what the model proposes, and returns the leads that it did not get to judge. */
async function judgeAll(
  workspace: Workspace,
  advisor: Advisor,
  leads: readonly Lead[],
  signal?: AbortSignal,
): Promise<Lead[]> {
  const unjudged: Lead[] = [];
  for (const [done, lead] of leads.entries()) {
    workspace.progress({ activity: messages.asking({ advisor: advisor.name }), done: done + 1, total: leads.length });
    if (estimateTokens(advisor.questions.map(({ prompt }) => prompt).join()) > HANDED_TOKENS)
      return [...unjudged, ...leads.slice(done)];
    const check = ({ proposals }: { proposals: Change[] }): void => {
      for (const change of proposals) draftFor(lead, change, "model");
    };
    try {
      const answer = await askFor(advisor.ask, { prompt: lead.question, schema: answerTo(lead), check, signal });
      if (answer.fault === undefined) await accept(workspace, lead, answer.value.proposals);
      else {
        workspace.notice(messages.answerUnusable({ advisor: advisor.name, reason: answer.fault }));
        unjudged.push(lead);
      }
    } catch (error) {
      signal?.throwIfAborted();
      unjudged.push(lead);
      if (error instanceof Unanswered) continue;
      workspace.notice(
        error instanceof OverBudget
          ? error.text
          : messages.advisorFailed({ advisor: advisor.name, reason: textOf(error) }),
      );
      return [...unjudged, ...leads.slice(done + 1)];
    }
  }
  return unjudged;
}

async function accept(workspace: Workspace, lead: Lead, changes: readonly Change[]): Promise<void> {
  const store = await workspace.store();
  const subjects = new Set([...lead.subjects, lead.idea, ...lead.plain.map((change) => ideaOf(lead, change))]);
  for (const proposal of await findProposals(store, { status: "open" })) {
    const isReplaced = subjectsOf(proposal).some((subject) => subjects.has(subject));
    if (proposal.origin === PLAIN && !proposal.verified && isReplaced) {
      await updateProposal(store, proposal, { status: "outdated", reason: messages.judgedSince() });
    }
  }
  await open(workspace, { isSettled: () => false }, lead, changes, "model");
  noteJudged(workspace.home, lead.subjects);
}

/** A change that does not fit, or that the checks refuse, costs no other. */
async function open(
  workspace: Workspace,
  { isSettled }: Pick<Evidence, "isSettled">,
  lead: Lead,
  changes: readonly Change[],
  origin: string,
): Promise<void> {
  for (const change of changes) {
    try {
      const draft = draftFor(lead, change, origin);
      if (isSettled(draft.idea!)) continue;
      const { skill, verdict, reason } = await proposeDraft(workspace, draft);
      if (verdict === "reject") workspace.notice(messages.draftRefused({ skill, reason }));
    } catch (error) {
      if (!(error instanceof RepertoireError)) throw error;
      workspace.notice(messages.draftPassedOver({ reason: error.text }));
    }
  }
}

/** Those of another project are left for a call from there. */
async function waitingProposals(workspace: Workspace, { tasks, projectOf }: Evidence): Promise<Proposal[]> {
  const projects = new Set(tasks.map(projectOf));
  const waiting: Proposal[] = [];
  for (const proposal of await findProposals(await workspace.store(), { status: "open" })) {
    const { kind, key, folder } = proposal;
    const isHere = kind === "instructions" ? projects.has(folder) : isSeenFrom(workspace, key);
    if (isHere && (await fitsLibrary(workspace, proposal))) waiting.unshift(proposal);
  }
  return waiting;
}
