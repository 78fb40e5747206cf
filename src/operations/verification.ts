import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { despiteOutages } from "../base/store/outage.js";
import type { CheckerFunction, EvaluatorFunction } from "../evolve/evaluators/evaluator.js";
import type { Proposer } from "../evolve/generate/proposer.js";
import type { TrialOptions } from "../evolve/trials/session.js";
import { namesWith } from "../hosts/registry.js";
import type { Workspace } from "../workspace/workspace.js";
import {
  anyText,
  callback,
  flag,
  integer,
  list,
  nonEmpty,
  oneOf,
  optional,
  required,
  signal,
  trimmedText,
} from "./fields.js";
import { operation } from "./operation.js";

const { evolve } = lazyImport(() => import("../evolve/evolve.js"));
const { propose } = lazyImport(() => import("../evolve/propose.js"));
const { compareFolders } = lazyImport(() => import("../evolve/compare.js"));

export const agents = ["builtin", ...namesWith("headless")] as const;

const command = nonEmpty(trimmedText);
const agent = v.object({ agent: oneOf(agents), checker: v.optional(v.union([command, callback<CheckerFunction>()])) });

export const evaluator = optional(
  v.union(
    [command, callback<EvaluatorFunction>(), agent],
    `must be a command, a function, or {agent, checker} with one of ${agents.join(", ")}`,
  ),
  "Takes {task, skillDir} and gives {success} or {score}; a command does so on stdin and stdout.",
);
export const evaluatorFlag = { evaluator: "--evaluator <command>" };
export const concurrency = optional(integer(1, 256), "How many evaluator runs go on at once.");

const trials = {
  evaluator,

  workers: flag("Leave the trials to the workers on the database."),
  budget: optional(integer(0), "The most evaluator runs in all. Default: the `evolveBudget` setting."),
  maxRollouts: optional(integer(2), "The most evaluator runs that the gate spends on one candidate."),
  concurrency,
  seed: optional(integer(Number.MIN_SAFE_INTEGER), "Fix the order in which tasks are drawn."),
  signal: v.optional(signal),
};
const tasks = optional(nonEmpty(list(nonEmpty(anyText), 100_000)), "Default: its recorded tasks, or else its evals.");
const apply = flag("Register verified text changes to skills that a person wrote, too.");

/** A verification resumes from its stored trials, so one on workers is retried while their database restarts. */
function withRetries<Result>(
  workspace: Workspace,
  options: TrialOptions,
  work: () => Promise<Result>,
): Promise<Result> {
  return options.workers ? despiteOutages(workspace, work, options.signal) : work();
}

export const verification = {
  evolve: operation({
    summary: "Draft changes from failures, verify and register them.",
    details: "Changes that need approval wait for review.",
    role: "local",
    input: {
      ...trials,
      apply,
      proposer: optional(v.custom<Proposer>(Boolean), "Writes the drafts, in place of reflection."),
    },
    flags: evaluatorFlag,
    run: (workspace, options) => withRetries(workspace, options, () => evolve(workspace, options)),
  }),
  propose: operation({
    summary: "Put your own skill through a machine-made skill's gates.",
    role: "local",
    input: {
      folder: required(nonEmpty(anyText), "The skill's folder, or the id of an earlier proposal."),
      ...trials,
      tasks,
      as: optional(nonEmpty(anyText), "Offer it as a revision of this skill."),
      apply,
    },
    flags: { ...evaluatorFlag, tasks: false, as: "--as <skill>" },
    run: (workspace, { folder, ...options }) =>
      withRetries(workspace, options, () => propose(workspace, folder, options)),
  }),
  compare: operation({
    summary: "Test whether a new version of a skill is better.",
    details: "It runs both versions until the gate can tell.",
    role: "local",
    input: {
      older: required(nonEmpty(anyText), 'A folder, a skill\'s name, a stored version, or "none".'),
      newer: required(nonEmpty(anyText), "A folder, a skill's name or a stored version."),
      ...trials,
      tasks,
    },
    flags: { ...evaluatorFlag, tasks: false },
    run: (workspace, { older, newer, ...options }) =>
      withRetries(workspace, options, () => compareFolders(workspace, older, newer, options)),
  }),
};
