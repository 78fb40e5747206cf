import { failed } from "../../base/errors.js";
import { fieldsOf, stringOf, stringsOf } from "../../hosts/fields.js";
import type { NameWith } from "../../hosts/registry.js";
import type { SkillFile } from "../../library/skill-files.js";
import type { Task } from "../../records/task.js";
import type { Workspace } from "../../workspace/workspace.js";
import { isScore } from "../gate/options.js";
import { graderOf } from "./command.js";
import type { EvalCase } from "./eval-cases.js";
import { messages } from "./messages.js";

/** `score` is from 0 to 1. The rest is shown in the report of `compare`. */
export type Grade = (({ readonly success: boolean } | { readonly score: number }) & Work) | boolean | number;

export interface Attempt {
  readonly task: string;
  /** A scratch copy of the version on trial; null for "no skill". */
  readonly skillDir: string | null;
  /** A folder for this trial alone: empty, or a checkout where an agent replays a recorded task. */
  readonly workDir: string;
  /** Fires at the time limit, and when the verification is stopped. */
  readonly signal: AbortSignal;
}

/** Does a task with a skill, and grades the result. An error is no evidence either way. */
export type EvaluatorFunction = (attempt: Attempt) => Grade | Promise<Grade>;

/** Grades what an agent answered, and what it left in `workDir`. */
export type CheckerFunction = (attempt: Attempt & { readonly output: string }) => Grade | Promise<Grade>;

export interface AgentEvaluator {
  /** Who does the task: the built-in agent with the model of the settings, or a coding agent run headless. */
  readonly agent: "builtin" | NameWith<"headless">;
  /** A command or a function. Default: the agent's model judges, by a task's assertions or its correction. */
  readonly checker?: string | CheckerFunction;
  /** Tries only the cases in the skill's evals/evals.json, and no recorded task. */
  readonly evals?: boolean;
}

export interface TokenCount {
  readonly cap: number;
  spent: number;
}

/** An agent, as one call sets it up. */
export interface AgentTrials extends AgentEvaluator {
  /** Default: a count of its own, capped by the `tokenBudget` setting. */
  readonly tokens?: TokenCount;
  /** Assertions for the tasks that the user named. */
  readonly cases?: readonly EvalCase[];
}

/** A string is a command that reads `{task, skillDir}` on stdin and prints `{success}` or `{score}`. */
export type EvaluatorChoice = string | EvaluatorFunction | AgentEvaluator;

/** What a run did, for a report. */
export interface Work {
  readonly output?: string;
  /** The assertions that it did not meet. */
  readonly failed?: readonly string[];
  readonly tokens?: number;
}

export interface Graded {
  readonly score: number;
  readonly work?: Work;
}

/** What an evaluator limits, where that is not the settings' to say. */
export interface EvaluatorLimits {
  /** How many trials it can run at once. */
  readonly concurrency?: number;
  /** Whether it can try a recorded task. Default: any. */
  readonly canReplay?: (task: Task) => boolean;
  /** How many runs in all its tokens will pay for, going by those so far. */
  readonly affordableRuns?: () => number;
}

export interface Evaluator extends EvaluatorLimits {
  /** Stored trials are taken up again only under the same id. */
  readonly id: string;
  /** It can grade only the cases in a skill's evals/evals.json. */
  readonly needsCases: boolean;
  /** `suite` is the version whose evals count: the parent, so that a candidate cannot rewrite its own test. */
  grade(attempt: Attempt, suite: readonly SkillFile[]): Promise<Graded>;
}

export function gradedBy(grade: Grade): Graded {
  const { output, failed, tokens } = fieldsOf(grade);
  const work = {
    output: stringOf(output) || undefined,
    failed: stringsOf(failed),
    tokens: Number(tokens) || undefined,
  };
  return { score: scoreOf(grade), work };
}

function scoreOf(grade: unknown): number {
  const { score, success } = (typeof grade === "object" && grade ? grade : { score: grade, success: grade }) as {
    score?: unknown;
    success?: unknown;
  };
  if (isScore(score)) return score;
  if (typeof success === "boolean" && typeof score !== "number") return Number(success);
  const given = JSON.stringify(grade)?.slice(0, 200);
  throw failed(messages.badGrade({ given }));
}

/** The chosen evaluator, or else the one in the settings, if any. */
export async function openEvaluator(workspace: Workspace, chosen?: EvaluatorChoice): Promise<Evaluator | undefined> {
  const choice = chosen ?? workspace.settings.evaluator;
  if (!choice) return undefined;
  if (typeof choice === "object") return (await import("./agent-evaluator.js")).agentEvaluator(workspace, choice);
  const { id, grade } = graderOf(workspace, choice);
  return { id, needsCases: false, grade: async (attempt) => gradedBy(await grade(attempt)) };
}
