import { type Command, Option } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import type { AgentEvaluator, EvaluatorChoice } from "../../../evolve/evaluators/evaluator.js";
import type { Evolution } from "../../../evolve/loop/evolve.js";
import type { TrialOptions } from "../../../evolve/trials/bench.js";
import { show, wholeNumber, withWorkspace } from "../action.js";
import { answer } from "../answer.js";
import { untilInterrupted } from "../interruption.js";
import { warn } from "../terminal.js";
import { describeProposal } from "./review.js";

const operations = (): Promise<typeof import("../../../operations/verification/operations.js")> =>
  import("../../../operations/verification/operations.js");

export interface EvaluatorFlags {
  readonly evaluator?: string;
  readonly agent?: AgentEvaluator["agent"];
  readonly checker?: string;
  readonly evals?: boolean;
}

interface TrialFlags
  extends EvaluatorFlags,
    Pick<TrialOptions, "workers" | "budget" | "maxRollouts" | "concurrency" | "seed"> {
  readonly tasks?: string;
  readonly as?: string;
  readonly apply?: boolean;
  readonly watch?: boolean;
  readonly dailyBudget?: number;
}

const APPLY = "register verified text changes to skills that a person wrote, too";
const TASKS = "JSON Lines of {task} to try it on (default: its recorded tasks, or else its evals)";

export function withEvaluatorFlags(command: Command): Command {
  const agents = ["builtin", "claude", "codex", "gemini"];
  return command
    .option("--evaluator <command>", "reads {task, skillDir} on stdin, and prints {success} or {score}")
    .addOption(new Option("--agent <name>", "let this agent do each task").choices(agents).conflicts("evaluator"))
    .addOption(
      new Option("--checker <command>", "grades the agent: reads {task, output, workDir}").conflicts("evaluator"),
    )
    .addOption(
      new Option("--evals", "grade the agent by the skill's evals/evals.json").conflicts(["evaluator", "checker"]),
    );
}

export function evaluatorOf({ evaluator, agent, checker, evals }: EvaluatorFlags): EvaluatorChoice | undefined {
  return agent || checker || evals ? { agent: agent ?? "builtin", checker } : evaluator;
}

function withTrialFlags(command: Command): Command {
  const own = ["evaluator", "agent", "checker", "evals"];
  return withEvaluatorFlags(command)
    .addOption(new Option("--workers", "leave the trials to the workers on the database").conflicts(own))
    .option("--budget <runs>", "the most evaluator runs in all", wholeNumber(0))
    .option("--max-rollouts <runs>", "the most that the gate spends on one candidate", wholeNumber(2))
    .option("--concurrency <runs>", "how many go on at once", wholeNumber(1, 256))
    .option("--seed <number>", "fix the order in which tasks are drawn", wholeNumber(0));
}

export function verificationCommands(program: Command): void {
  withTrialFlags(program.command("evolve"))
    .summary("draft changes from failures, verify and register them")
    .description("draft changes from recorded failures, verify them, and register those that may be")
    .option("--apply", APPLY)
    .option("--watch", "keep going as tasks are recorded, until interrupted")
    .option("--daily-budget <runs>", "with --watch, the most evaluator runs in 24 hours", wholeNumber(0))
    .action(async (flags: TrialFlags, command: Command) => {
      const { evolve } = await operations();
      await untilInterrupted((signal) => {
        const options = { ...trialOptions(flags), signal };
        if (flags.watch) return watch(command, flags, signal);
        return answer(command, evolve, options, describeEvolution);
      });
    });

  withTrialFlags(program.command("propose"))
    .summary("put a skill of your own through the same gates")
    .description("put a skill's folder through the same gates as a machine-made skill")
    .argument("<dir>", "the folder, or the id of an earlier proposal")
    .option("--tasks <file>", TASKS)
    .option("--as <skill>", "offer it as a revision of this skill")
    .option("--apply", APPLY)
    .action(async (folder: string, flags: TrialFlags, command: Command) => {
      const { propose } = await operations();
      const options = { ...trialOptions(flags), folder, as: flags.as };
      await untilInterrupted((signal) => answer(command, propose, { ...options, signal }, describeProposal));
    });

  withTrialFlags(program.command("compare"))
    .summary("test whether a new version of a skill is better")
    .description("run two versions of a skill until the gate can tell whether the new one is better")
    .argument("<old>", 'a folder, a skill\'s name, a stored version, or "none"')
    .argument("<new>", "a folder, a skill's name or a stored version")
    .option("--tasks <file>", TASKS)
    .action(async (older: string, newer: string, flags: TrialFlags, command: Command) => {
      const { compare } = await operations();
      const options = { ...trialOptions(flags), older, newer };
      await untilInterrupted((signal) =>
        answer(command, compare, { ...options, signal }, ({ verdict, reason }) => `${verdict}: ${reason}`),
      );
    });
}

function trialOptions(flags: TrialFlags): TrialOptions & { apply?: boolean; tasks?: string[] } {
  const { workers, budget, maxRollouts, concurrency, seed, apply } = flags;
  return {
    evaluator: evaluatorOf(flags),
    workers,
    budget,
    maxRollouts,
    concurrency,
    seed,
    apply,
    tasks: flags.tasks ? readTasks(flags.tasks) : undefined,
  };
}

function readTasks(file: string): string[] {
  const tasks = readJsonRecords(file).map(({ value, where }) => {
    const task = typeof value === "string" ? value : (value as { task?: unknown } | null)?.task;
    if (typeof task === "string" && task.trim()) return task;
    throw new RepertoireError("invalid", `${where} needs a "task" with the task's text.`);
  });
  if (tasks.length === 0) throw new RepertoireError("invalid", `${file} has no tasks.`);
  return tasks;
}

async function watch(command: Command, flags: TrialFlags, signal: AbortSignal): Promise<void> {
  const { keepEvolving } = await import("../../../evolve/loop/watch.js");
  await withWorkspace(command, (workspace) => {
    const dailyBudget = flags.dailyBudget ?? workspace.settings.dailyBudget;
    warn(`Watching for recorded tasks, with at most ${dailyBudget} evaluator runs in 24 hours. Ctrl-C stops it.`);
    const onRound = (evolution: Evolution): void => void show(command, evolution, describeEvolution);
    return keepEvolving(workspace, { ...trialOptions(flags), dailyBudget, onRound }, signal);
  });
}

function describeEvolution({ proposals, rollouts }: Evolution): string {
  if (proposals.length === 0)
    return "Nothing to propose: no recorded failures point to a change that is not known already.";
  const registered = proposals.filter((proposal) => proposal.registered).length;
  const waiting = proposals.filter(({ status }) => status === "open").length;
  const next = waiting > 0 ? " `repertoire proposals ID` shows a diff." : "";
  return `${proposals.map(describeProposal).join("\n\n")}\n\n${registered} registered, ${waiting} waiting; ${rollouts} evaluator runs.${next}`;
}
