import { type Command, Option } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import type { AgentEvaluator, EvaluatorChoice } from "../../../evolve/evaluators/evaluator.js";
import type { Evolution } from "../../../evolve/evolve.js";
import { checkInput, perform } from "../../../operations/operation.js";
import { agents, verification } from "../../../operations/verification.js";
import { commandsFor, type Typed } from "../derive.js";
import { isJson, show, wholeNumber, withWorkspace } from "../program.js";
import { print, warn } from "../terminal.js";
import { describeProposal } from "./review.js";

const { keepEvolving } = lazyImport(() => import("../../../evolve/watch.js"));

const TASKS = "JSON Lines of {task} to try it on (default: its recorded tasks, or else its evals)";

export const verificationCommands = commandsFor(verification, {
  evolve: {
    extend: (command) =>
      withAgentOptions(command)
        .option("--watch", "keep going as tasks are recorded, until interrupted")
        .option("--daily-budget <runs>", "with --watch, the most evaluator runs in 24 hours", wholeNumber(0)),
    action: (typed, command, usual) => (typed.watch ? watch(typed, command) : usual()),
    run: (workspace, typed) => perform(workspace, verification.evolve, withEvaluator(typed)),
    report: describeEvolution,
  },
  propose: {
    extend: (command) => withAgentOptions(command).option("--tasks <file>", TASKS, readTasks),
    run: (workspace, typed) => perform(workspace, verification.propose, withEvaluator(typed)),
    report: describeProposal,
  },
  compare: {
    extend: (command) => withAgentOptions(command).option("--tasks <file>", TASKS, readTasks),
    run: (workspace, typed) => perform(workspace, verification.compare, withEvaluator(typed)),
    report: ({ verdict, reason }) => `${verdict}: ${reason}`,
  },
});

/** The options that stand for an `{agent, checker}` evaluator. */
export function withAgentOptions(command: Command): Command {
  const others = ["evaluator", "workers"];
  command.options.find(({ long }) => long === "--workers")?.conflicts("evaluator");
  return command
    .addOption(new Option("--agent <name>", "let this agent do each task").choices(agents).conflicts(others))
    .addOption(new Option("--checker <command>", "grades the agent: reads {task, output, workDir}").conflicts(others))
    .addOption(
      new Option("--evals", "grade the agent by the skill's evals/evals.json").conflicts([...others, "checker"]),
    );
}

export function withEvaluator<Flags extends { evaluator?: EvaluatorChoice }>(typed: Flags): Flags {
  const { agent, checker, evals } = typed as Partial<AgentEvaluator> & { evals?: boolean };
  return agent || checker || evals ? { ...typed, evaluator: { agent: agent ?? "builtin", checker } } : typed;
}

async function watch(typed: Typed<typeof verification.evolve>, command: Command): Promise<void> {
  const { signal, ...options } = checkInput(verification.evolve, withEvaluator(typed));
  await withWorkspace(command, (workspace) => {
    const dailyBudget = Number(typed.dailyBudget ?? workspace.settings.dailyBudget);
    warn(`Watching for recorded tasks, with at most ${dailyBudget} evaluator runs in 24 hours. Ctrl-C stops it.`);
    const onRound = (evolution: Evolution): void => void show(command, evolution, describeEvolution);
    return keepEvolving(workspace, { ...options, dailyBudget, onRound }, signal!);
  });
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

function describeEvolution({ proposals, rollouts }: Evolution): string {
  if (proposals.length === 0)
    return "Nothing to propose: no recorded failures point to a change that is not known already.";
  const registered = proposals.filter((proposal) => proposal.registered).length;
  const waiting = proposals.filter(({ status }) => status === "open").length;
  const next = waiting > 0 ? " `repertoire proposals ID` shows a diff." : "";
  return `${proposals.map(describeProposal).join("\n\n")}\n\n${registered} registered, ${waiting} waiting; ${rollouts} evaluator runs.${next}`;
}

export function demoCommand(program: Command): void {
  program
    .command("demo")
    .summary("watch a broken skill get repaired, offline")
    .description("Watch a broken skill get repaired, offline and in a scratch folder.")
    .option("--keep", "keep the scratch folder, to look into with other commands")
    .action(async ({ keep }: { keep?: boolean }, command: Command) => {
      const { runDemo } = await import("../demo/demo.js");
      const demo = await runDemo({ keep, tell: isJson(command) ? warn : print });
      await show(command, demo, ({ skill, folder }) =>
        folder
          ? `\nLook further: repertoire history ${skill} --skills "${folder}/skills" --home "${folder}/home"`
          : "\nThe scratch folder is removed; --keep keeps it.",
      );
    });
}
