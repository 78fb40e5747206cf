import { z } from "zod";
import { despiteOutages } from "../../base/store/outage.js";
import type { CheckerFunction, EvaluatorFunction } from "../../evolve/evaluators/evaluator.js";
import type { Proposer } from "../../evolve/generate/proposer.js";
import type { TrialOptions } from "../../evolve/trials/bench.js";
import type { TrialRunner } from "../../evolve/trials/trial.js";
import type { Workspace } from "../../workspace/workspace.js";
import { defineOperation } from "../operation.js";

const callable = <Callable>(): z.ZodType<Callable, Callable> =>
  z.custom<Callable>((value) => typeof value === "function", "Expected a function.");

const command = z.string().trim().min(1);

const trials = z.object({
  evaluator: z
    .union(
      [
        command,
        callable<EvaluatorFunction>(),
        z.object({
          agent: z.enum(["builtin", "claude", "codex", "gemini"]),
          checker: z.union([command, callable<CheckerFunction>()]).optional(),
        }),
      ],
      "An evaluator is a command, a function, or {agent: builtin, claude, codex or gemini; checker}.",
    )
    .optional(),
  runner: z.custom<TrialRunner>().optional(),
  workers: z.boolean().optional(),
  budget: z.int().min(0).optional(),
  maxRollouts: z.int().min(2).optional(),
  concurrency: z.int().min(1).max(256).optional(),
  seed: z.int().optional(),
  signal: z.instanceof(AbortSignal).optional(),
});

const tasks = z.array(z.string().min(1)).min(1).max(100_000).readonly().optional();
const apply = z.boolean().optional();

/** A verification resumes from its stored trials, so one on workers outlasts a restart of their database. */
function patiently<Result>(workspace: Workspace, options: TrialOptions, work: () => Promise<Result>): Promise<Result> {
  return options.workers ? despiteOutages(workspace, work, options.signal) : work();
}

export const evolve = defineOperation({
  name: "evolve",
  summary: "Draft changes from recorded failures, verify them, and register those that may be.",
  role: "local",
  input: trials.extend({ apply, proposer: z.custom<Proposer>().optional() }),
  run: (workspace, options) =>
    patiently(workspace, options, async () => (await import("../../evolve/loop/evolve.js")).evolve(workspace, options)),
});

export const propose = defineOperation({
  name: "propose",
  summary: "Put a skill's folder through the same gates as a machine-made skill.",
  role: "local",
  input: trials.extend({ folder: z.string().min(1), tasks, apply, as: z.string().min(1).optional() }),
  run: (workspace, { folder, ...options }) =>
    patiently(workspace, options, async () =>
      (await import("../../evolve/loop/propose.js")).propose(workspace, folder, options),
    ),
});

export const compare = defineOperation({
  name: "compare",
  summary: "Run two versions of a skill until the gate can tell whether the newer is better.",
  role: "local",
  input: trials.extend({ older: z.string().min(1), newer: z.string().min(1), tasks }),
  run: (workspace, { older, newer, ...options }) =>
    patiently(workspace, options, async () =>
      (await import("../../evolve/loop/compare.js")).compareFolders(workspace, older, newer, options),
    ),
});

export const verificationOperations = [evolve, propose, compare];
