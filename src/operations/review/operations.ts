import { z } from "zod";
import { startProbation } from "../../evolve/probation/start.js";
import { differenceOf, unifiedDiff } from "../../evolve/register/difference.js";
import { holdsOn } from "../../evolve/register/holds.js";
import type { Proposal } from "../../evolve/register/proposal.js";
import { findProposals, getProposal } from "../../evolve/register/proposals.js";
import { approveProposal, rejectProposal } from "../../evolve/register/review.js";
import { rollBack } from "../../evolve/register/rollback.js";
import { finishChanges } from "../../library/changes.js";
import { recordKey } from "../../library/names.js";
import { setPinned } from "../../library/provenance.js";
import type { Task } from "../../records/task.js";
import { findTasks } from "../../records/tasks.js";
import { skillName } from "../fields.js";
import { defineOperation } from "../operation.js";

export interface ProposalDetails extends Proposal {
  /** A unified diff of every changed file. */
  readonly diff: string;
  /** The recorded tasks that it was written from. */
  readonly failures: readonly Task[];
  /** Why it needs a person's approval even once it is verified. */
  readonly holds: readonly string[];
}

const FAILURES_SHOWN = 50;

const id = z.string().min(1).max(100).describe("The proposal's id.");
const status = z.enum(["open", "probation", "registered", "rejected", "rolled-back", "outdated"]);

export const proposals = defineOperation({
  name: "proposals",
  summary: "List proposed changes, newest first.",
  role: "agent",
  input: z.object({
    skill: skillName.optional(),
    status: z
      .union([status, z.array(status).min(1)], `A status is one of ${status.options.join(", ")}.`)
      .optional()
      .describe("Default: all."),
    limit: z.int().min(1).max(10_000).default(200),
  }),
  async run(workspace, { skill, ...filter }) {
    await finishChanges(workspace);
    const key = skill && recordKey(await workspace.catalog.current(), skill);
    return { proposals: await findProposals(await workspace.store(), { ...filter, skill: key }) };
  },
});

export const showProposal = defineOperation({
  name: "proposals/show",
  summary: "Show a proposal's diff, the failures behind it and its evidence.",
  role: "reviewer",
  input: z.object({ id }),
  async run(workspace, { id }): Promise<ProposalDetails> {
    const store = await workspace.store();
    const proposal = await getProposal(store, id);
    const waiting = proposal.status === "open" || proposal.status === "probation";
    return {
      ...proposal,
      diff: unifiedDiff(await differenceOf(store, proposal)),
      failures: await findTasks(store, { ids: proposal.evidence.slice(0, FAILURES_SHOWN) }),
      holds: waiting ? await holdsOn(workspace, proposal) : [],
    };
  },
});

export const approve = defineOperation({
  name: "proposals/approve",
  summary: "Register a proposal, or put it on probation.",
  role: "reviewer",
  input: z.object({
    id,
    probation: z.boolean().optional().describe("Let live runs decide."),
    share: z.number().min(0.05).max(0.95).optional().describe("The share of live runs that it serves on probation."),
    force: z.boolean().optional().describe("Register it although it was rejected."),
  }),
  run: (workspace, { id, probation, share, force }) =>
    probation || share ? startProbation(workspace, id, share) : approveProposal(workspace, id, force),
});

export const reject = defineOperation({
  name: "proposals/reject",
  summary: "Refuse a proposal, and remember its idea.",
  role: "reviewer",
  input: z.object({ id, reason: z.string().max(2_000).optional() }),
  run: (workspace, { id, reason }) => rejectProposal(workspace, id, reason),
});

export const rollback = defineOperation({
  name: "rollback",
  summary: "Restore a skill's version before, byte for byte.",
  role: "reviewer",
  input: z.object({
    skill: skillName,
    to: z.string().min(1).max(100).optional().describe("A stored version to go to."),
    force: z.boolean().optional().describe("Roll back although the skill was edited since."),
  }),
  run: (workspace, { skill, ...options }) => rollBack(workspace, skill, options),
});

export const pin = defineOperation({
  name: "pin",
  summary: "Keep a skill from being changed or archived without a person's word.",
  role: "reviewer",
  input: z.object({ skill: skillName, pinned: z.boolean().default(true) }),
  async run(workspace, { skill, pinned }) {
    const { key, name } = (await workspace.catalog.current()).get(skill);
    await setPinned(await workspace.store(), key, pinned);
    return { skill: name, pinned };
  },
});

export const reviewOperations = [proposals, showProposal, approve, reject, rollback, pin];
