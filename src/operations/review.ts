import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import {
  anyText,
  boolean,
  flag,
  integer,
  list,
  nonEmpty,
  number,
  oneOf,
  optional,
  problem,
  required,
  signal,
  skillName,
  text,
} from "./fields.js";
import { messages } from "./input-messages.js";
import { type InputOf, operation } from "./operation.js";
import { advising, spending, spendingFlags } from "./spending.js";

const { approveProposal, rejectProposal } = lazyImport(() => import("../evolve/register/review.js"));
const { listProposals, showProposal } = lazyImport(() => import("../evolve/register/show.js"));
const { rollBack, rollBackProposal } = lazyImport(() => import("../evolve/register/rollback.js"));
const { reviseProposal } = lazyImport(() => import("../evolve/register/revise.js"));
const { verifyOnRequest } = lazyImport(() => import("../evolve/steps/verify-on-request.js"));
const { startProbation } = lazyImport(() => import("../evolve/register/probation.js"));
const { pinSkill } = lazyImport(() => import("../evolve/lifecycle/manual-changes.js"));

const id = required(nonEmpty(text(100)), "The proposal's id.");
export const seen = optional(
  nonEmpty(text(100)),
  "The `state` that you looked at. If that has moved, nothing is done.",
);
export const seenFlag = { seen: "--seen <state>" };
const statuses = ["open", "probation", "registered", "rejected", "rolled-back", "outdated"] as const;
const status = v.union(
  [oneOf(statuses), nonEmpty(list(oneOf(statuses)))],
  problem(() => messages.oneOf({ choices: statuses })),
);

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
    input: { id, tasks: optional(integer(0, 1_000), "The most failures, and the most examples, to give in full.", 50) },
    command: false,
    method: "proposal",
    run: (workspace, { id, tasks }) => showProposal(workspace, id, tasks),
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
      force: flag("Register it although it was rejected or rolled back."),
      seen,
    },
    command: "approve",
    method: "approve",
    flags: seenFlag,
    run: (workspace, { id, probation, ...options }) =>
      probation || options.share ? startProbation(workspace, id, options) : approveProposal(workspace, id, options),
  }),
  "proposals/edit": operation({
    summary: "Replace a waiting proposal by an edit of its files.",
    details: "The edit passes the same checks, and starts without evidence.",
    role: "reviewer",
    input: {
      id,
      files: required(
        nonEmpty(list(v.object({ path: anyText, text: anyText }))),
        "The new text of files that it changes.",
      ),
      seen,
    },
    command: false,
    method: "editProposal",
    run: (workspace, { id, files, seen }) => reviseProposal(workspace, id, files, { seen }),
  }),
  "proposals/reject": operation({
    summary: "Refuse a proposal, and remember its idea.",
    role: "reviewer",
    input: { id, reason: optional(text(2_000), "Why."), seen },
    command: "reject",
    flags: seenFlag,
    method: "reject(id, reason, options)",
    run: (workspace, { id, reason, seen }) => rejectProposal(workspace, id, reason, { seen }),
  }),
  "proposals/rollback": operation({
    summary: "Undo one proposal, unless a later change rests on it.",
    role: "reviewer",
    input: { id, seen },
    command: false,
    method: "rollbackProposal",
    run: (workspace, { id, seen }) => rollBackProposal(workspace, id, { seen }),
  }),
  rollback: operation({
    summary: "Restore a skill's version before, byte for byte.",
    role: "reviewer",
    input: {
      skill: skillName,
      to: optional(nonEmpty(text(100)), "Go to this stored version."),
      force: flag("Roll back although the skill was edited since. The edit is kept as a version."),
      seen,
    },
    flags: { ...seenFlag, to: "--to <version>" },
    run: (workspace, { skill, ...options }) => rollBack(workspace, skill, options),
  }),
  pin: operation({
    summary: "Keep a skill from being changed or archived without your word.",
    role: "reviewer",
    input: { skill: skillName, pinned: optional(boolean, "False unpins it.", true), seen },
    flags: { ...seenFlag, pinned: false },
    method: "pin(skill, pinned, options)",
    run: (workspace, { skill, pinned, seen }) => pinSkill(workspace, skill, pinned, { seen }),
  }),
};

export type ApproveOptions = Omit<InputOf<(typeof review)["proposals/approve"]>, "id">;
