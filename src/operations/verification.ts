import * as v from "valibot";
import { lazyImport } from "../base/lazy-import.js";
import { despiteOutages } from "../base/store/outage.js";
import type { Capped, GivenOptions } from "../evolve/evaluators/cost.js";
import type { CheckerFunction, EvaluatorFunction } from "../evolve/evaluators/evaluator.js";
import type { Proposer } from "../evolve/generate/proposer.js";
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
  problem,
  required,
  signal,
  text,
  trimmedText,
} from "./fields.js";
import { operation } from "./operation.js";
import { advising, spending } from "./spending.js";
import { messages } from "./spending-messages.js";

const { evolve } = lazyImport(() => import("../evolve/evolve.js"));
const { propose } = lazyImport(() => import("../evolve/propose.js"));
const { compareFolders } = lazyImport(() => import("../evolve/compare/compare.js"));
const { writeTasks } = lazyImport(() => import("../evolve/compare/write-tasks.js"));

export const agents = ["builtin", ...namesWith("headless")] as const;

const command = nonEmpty(trimmedText);
const agent = v.object({
  agent: oneOf(agents),
  checker: v.optional(v.union([command, callback<CheckerFunction>()])),
  evals: v.optional(v.boolean()),
});

export const evaluator = optional(
  v.union(
    [command, callback<EvaluatorFunction>(), agent],
    problem(() => messages.evaluator({ agents })),
  ),
  "Takes {task, skillDir} and gives {success} or {score}; a command does so on stdin and stdout.",
);
export const evaluatorFlag = { evaluator: "--evaluator <command>" };
export const concurrency = optional(integer(1, 256), "How many evaluator runs go on at once.");

const trials = {
  evaluator,
  workers: flag("Leave the trials to the workers on the database."),
  budget: optional(
    v.union([integer(0), text(40)], problem(messages.runsOrAmount)),
    "The most evaluator runs in all, or what an agent may spend, such as 600k or 2usd.",
  ),
  maxRollouts: optional(integer(2), "The most evaluator runs that the gate spends on one candidate."),
  concurrency,
  seed: optional(integer(Number.MIN_SAFE_INTEGER), "Fix the order in which tasks are drawn."),
  signal: v.optional(signal),
};
const task = v.union([nonEmpty(anyText), v.object({ task: nonEmpty(anyText), assertions: nonEmpty(list(anyText)) })]);
const tasks = optional(nonEmpty(list(task, 100_000)), "Default: its recorded tasks, or else its evals.");
const apply = flag("Register verified text changes to skills that a person wrote, too.");
const sides = {
  older: required(nonEmpty(anyText), 'A folder, a skill\'s name, a git revision, a stored version, or "none".'),
  newer: required(nonEmpty(anyText), "The same, or REVISION:FOLDER."),
};
const trialFlags = { ...evaluatorFlag, budget: "--budget <amount>" };

/** A verification resumes from its stored trials, so one on workers is retried while their database restarts. */
async function verifying<Options extends GivenOptions, Result extends object>(
  workspace: Workspace,
  given: Options,
  work: (options: Capped<Options>) => Promise<Result>,
): Promise<Result & { readonly tokens?: number }> {
  const run = (options: Capped<Options>): Promise<Result> =>
    given.workers ? despiteOutages(workspace, () => work(options), given.signal) : work(options);
  return (await import("../evolve/evaluators/cost.js")).underCap(workspace, given, run);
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
    flags: trialFlags,
    run: (workspace, given) => verifying(workspace, given, (options) => evolve(workspace, options)),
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
    flags: { ...trialFlags, tasks: false, as: "--as <skill>" },
    run: (workspace, { folder, ...given }) =>
      verifying(workspace, given, (options) => propose(workspace, folder, options)),
  }),
  compare: operation({
    summary: "Test whether a new version of a skill is better.",
    details: "It runs both versions until the gate can tell.",
    role: "local",
    input: { ...sides, ...trials, tasks },
    flags: { ...trialFlags, tasks: false },
    run: (workspace, { older, newer, ...given }) =>
      verifying(workspace, given, (options) => compareFolders(workspace, older, newer, options)),
  }),
  "compare/tasks": operation({
    summary: "Have tasks written on which to compare two versions.",
    role: "local",
    input: { ...sides, ...spending, ...advising, signal: v.optional(signal) },
    command: false,
    method: "writeTasks",
    run: (workspace, { older, newer, ...options }) => writeTasks(workspace, older, newer, options),
  }),
};
