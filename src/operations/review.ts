import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import {
  boolean,
  flag,
  integer,
  list,
  nonEmpty,
  number,
  oneOf,
  optional,
  required,
  signal,
  skillName,
  text,
} from "./fields.js";
import { type InputOf, operation } from "./operation.js";
import { advising, spending, spendingFlags } from "./spending.js";

const { approveProposal, listProposals, rejectProposal, rollBack, showProposal } = lazyImport(
  () => import("../evolve/register/review.js"),
);
const { verifyOnRequest } = lazyImport(() => import("../evolve/steps/verify-on-request.js"));
const { startProbation } = lazyImport(() => import("../evolve/register/probation.js"));
const { pinSkill } = lazyImport(() => import("../evolve/lifecycle/manual-changes.js"));

const id = required(nonEmpty(text(100)), "The proposal's id.");
const statuses = ["open", "probation", "registered", "rejected", "rolled-back", "outdated"] as const;
const status = v.union([oneOf(statuses), nonEmpty(list(oneOf(statuses)))], `must be one of ${statuses.join(", ")}`);

export const review = {
  proposals: operation({
    summary: "List proposed changes, newest first.",
    role: "agent",
    input: {
      skill: optional(skillName, "Only those for this skill."),
      status: optional(status, "Only those with this status."),
      limit: optional(integer(1, 10_000), "The most proposals.", 200),
    },
    run: async (workspace, filter) => ({ proposals: await listProposals(workspace, filter) }),
  }),
  "proposals/show": operation({
    summary: "Show a proposal's diff, the failures behind it and its evidence.",
    role: "reviewer",
    input: { id },
    command: false,
    method: "proposal",
    run: (workspace, { id }) => showProposal(workspace, id),
  }),
  "proposals/verify": operation({
    summary: "Test a proposal at the moments where the agent went wrong.",
    details: "It gives an estimate first, and changes no skill.",
    role: "local",
    input: { id, ...spending, ...advising, signal: v.optional(signal) },
    command: "verify",
    method: "verify",
    flags: spendingFlags,
    run: (workspace, { id, ...options }) => verifyOnRequest(workspace, id, options),
  }),
  "proposals/approve": operation({
    summary: "Register a proposal, or put it on probation.",
    role: "reviewer",
    input: {
      id,
      probation: flag("Let it serve a share of live runs, which promote it or roll it back."),
      share: optional(number(0.05, 0.95), "That share, such as 0.2. Default: the `probationShare` setting."),
      force: flag("Register it although it was rejected."),
    },
    command: "approve",
    method: "approve",
    run: (workspace, { id, probation, share, force }) =>
      probation || share ? startProbation(workspace, id, share) : approveProposal(workspace, id, force),
  }),
  "proposals/reject": operation({
    summary: "Refuse a proposal, and remember its idea.",
    role: "reviewer",
    input: { id, reason: optional(text(2_000), "Why.") },
    command: "reject",
    method: "reject(id, reason)",
    run: (workspace, { id, reason }) => rejectProposal(workspace, id, reason),
  }),
  rollback: operation({
    summary: "Restore a skill's version before, byte for byte.",
    role: "reviewer",
    input: {
      skill: skillName,
      to: optional(nonEmpty(text(100)), "Go to this stored version."),
      force: flag("Roll back although the skill was edited since. The edit is kept as a version."),
    },
    flags: { to: "--to <version>" },
    run: (workspace, { skill, ...options }) => rollBack(workspace, skill, options),
  }),
  pin: operation({
    summary: "Keep a skill from being changed or archived without your word.",
    role: "reviewer",
    input: { skill: skillName, pinned: optional(boolean, "False unpins it.", true) },
    flags: { pinned: false },
    method: "pin(skill, pinned)",
    run: (workspace, { skill, pinned }) => pinSkill(workspace, skill, pinned),
  }),
};

export type ApproveOptions = Omit<InputOf<(typeof review)["proposals/approve"]>, "id">;
