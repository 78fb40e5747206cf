import { existsSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { type Command, Option } from "commander";
import { invalid } from "../../../base/errors.js";
import { readJsonRecords } from "../../../base/json-records.js";
import { lazyImport } from "../../../base/lazy-import.js";
import { sentences } from "../../../base/messages/catalogue.js";
import type { Text } from "../../../base/messages/message.js";
import type { Worded } from "../../../base/messages/worded.js";
import type { GivenOptions, GivenTask } from "../../../evolve/evaluators/cost.js";
import type { AgentEvaluator, EvaluatorChoice } from "../../../evolve/evaluators/evaluator.js";
import type { Evolution, EvolveOptions } from "../../../evolve/evolve.js";
import { fieldsOf, stringOf, stringsOf } from "../../../hosts/fields.js";
import { namesWith } from "../../../hosts/registry.js";
import { describeCost, tokensIn } from "../../../models/budget.js";
import { checkInput } from "../../../operations/operation.js";
import { agents, verification } from "../../../operations/verification.js";
import { commandsFor, type Typed } from "../derive.js";
import { say, sayInResult } from "../language.js";
import { perform } from "../perform.js";
import { isJson, show, wholeNumber, withWorkspace } from "../program.js";
import { agreesToSpend, describeQuestions, readAnswers } from "../spending.js";
import { print, warn } from "../terminal.js";
import { describeProposal } from "./proposal-report.js";
import { messages } from "./verification-messages.js";

const { keepEvolving } = lazyImport(() => import("../../../evolve/watch.js"));
const { estimateTrials, underCap } = lazyImport(() => import("../../../evolve/evaluators/cost.js"));
const { comparisonPage, describeComparison } = lazyImport(() => import("../comparison-report.js"));

type TypedCompare = Typed<typeof verification.compare>;

const TASKS = "JSON Lines of {task, assertions} to try it on (default: its recorded tasks, or else its evals)";

export const verificationCommands = commandsFor(verification, {
  evolve: {
    extend: (command) =>
      withTrialOptions(command)
        .option("--watch", "keep going as tasks are recorded, until interrupted")
        .option("--daily-budget <runs>", "with --watch, the most evaluator runs in 24 hours", wholeNumber(0)),
    action: (typed, command, usual) => ifAgreed(typed, command, typed.watch ? () => watch(typed, command) : usual),
    run: (workspace, typed) => perform(workspace, verification.evolve, withEvaluator(typed)),
    report: describeEvolution,
  },
  propose: {
    extend: (command) => withTrialOptions(command).option("--tasks <file>", TASKS, readTasks),
    action: ifAgreed,
    run: (workspace, typed) => perform(workspace, verification.propose, withEvaluator(typed)),
    report: describeProposal,
  },
  compare: {
    extend: (command) =>
      withTrialOptions(command)
        .option("--tasks <file>", TASKS, readTasks)
        .addOption(
          new Option("--write-tasks <file>", "have such tasks written to a new file").conflicts(["tasks", "evals"]),
        )
        .option("--questions", "with --write-tasks, print the question for an agent that is present")
        .option("--answers <file>", "take that agent's answer", readAnswers)
        .option("--report <file>", "write each task's outputs side by side, as HTML that Markdown also shows")
        .option("--check", "exit with 1 if the new version is worse, or the evaluator does not run"),
    async action(typed, command) {
      // Before anything is paid for.
      for (const file of stringsOf([typed.report, typed.writeTasks])) {
        if (!existsSync(dirname(file))) throw invalid(messages.noFolder({ path: file }));
      }
      const tasks = typed.writeTasks ? await writeTasks(typed, command) : typed.tasks;
      if (tasks?.length !== 0) await ifAgreed(typed, command, () => compare({ ...typed, tasks }, command));
    },
  },
});

const withTrialOptions = (command: Command): Command =>
  withAgentOptions(command).option("-y, --yes", "agree to the estimate of an agent's tokens");

/** An agent spends the user's tokens, so it starts only after an estimate and a yes. */
async function ifAgreed(typed: GivenOptions, command: Command, go: () => Promise<void>): Promise<void> {
  const { evaluator } = withEvaluator(typed);
  if (typeof evaluator !== "object") return go();
  const budget = typeof typed.budget === "string" ? typed.budget : undefined;
  const isAgreed = await withWorkspace(command, async (workspace) => {
    const estimate = await estimateTrials(workspace, evaluator);
    const isShort = tokensIn(budget, workspace.settings) < estimate.tokens;
    const advice = messages.shortBudget({ thousands: Math.ceil(estimate.tokens / 1_000) });
    warn(sentences(messages.estimate({ runs: estimate.runs }), isShort && advice));
    return agreesToSpend(command, workspace.settings, { ...typed, budget }, estimate);
  });
  if (isAgreed) return go();
  process.exitCode = 1;
}

async function compare(typed: TypedCompare, command: Command): Promise<void> {
  const result = await withWorkspace(command, (workspace) =>
    perform(workspace, verification.compare, withEvaluator(typed)),
  );
  await show(command, result, describeComparison);
  if (typed.report) writeFileSync(String(typed.report), await comparisonPage(result));
  if (typed.check && ["worse", "not-run"].includes(result.finding)) process.exitCode = 1;
}

/** None if the user did not agree, or the question waits for the calling agent. */
function writeTasks(typed: TypedCompare, command: Command): Promise<GivenTask[]> {
  const file = String(typed.writeTasks);
  if (existsSync(file)) throw invalid(messages.exists({ path: file }));
  const budget = typeof typed.budget === "string" ? typed.budget : undefined;
  const input = { ...typed, budget, with: namesWith("headless").find((name) => name === typed.agent), yes: false };
  return withWorkspace(command, async (workspace) => {
    let written = await perform(workspace, verification["compare/tasks"], input);
    const { questions, estimate } = written;
    if (questions.length > 0) {
      await show(command, { questions }, () => describeQuestions(questions, "repertoire compare …"));
      return [];
    }
    if (
      written.tasks.length === 0 &&
      (await agreesToSpend(command, workspace.settings, { ...typed, budget }, estimate))
    ) {
      written = await perform(workspace, verification["compare/tasks"], { ...input, yes: true });
    }
    const { tasks, tokens } = written;
    if (tasks.length === 0) process.exitCode = 1;
    else {
      writeFileSync(file, tasks.map((task) => `${JSON.stringify(task)}\n`).join(""));
      warn(messages.wroteTasks({ count: tasks.length, path: file, cost: describeCost(tokens, workspace.settings) }));
    }
    return tasks;
  });
}

/** The options that stand for an `{agent, checker}` evaluator. */
export function withAgentOptions(command: Command): Command {
  const others = ["evaluator", "workers"];
  command.options.find(({ long }) => long === "--workers")?.conflicts("evaluator");
  return command
    .addOption(new Option("--agent <name>", "let this agent do each task").choices(agents).conflicts(others))
    .addOption(new Option("--checker <command>", "grades the agent: reads {task, output, workDir}").conflicts(others))
    .addOption(
      new Option("--evals", "try only the cases in the skill's evals/evals.json").conflicts([...others, "checker"]),
    );
}

export function withEvaluator<Flags extends { evaluator?: EvaluatorChoice }>(typed: Flags): Flags {
  const { agent, checker, evals } = typed as Partial<AgentEvaluator>;
  return agent || checker || evals ? { ...typed, evaluator: { agent: agent ?? "builtin", checker, evals } } : typed;
}

async function watch(typed: Typed<typeof verification.evolve>, command: Command): Promise<void> {
  const { signal, ...options } = checkInput(verification.evolve, withEvaluator(typed));
  await withWorkspace(command, (workspace) => {
    const dailyBudget = Number(typed.dailyBudget ?? workspace.settings.dailyBudget);
    warn(messages.watching({ limit: dailyBudget }));
    const onRound = (evolution: Worded<Evolution>): void => void show(command, evolution, describeEvolution);
    return underCap(workspace, options, (capped) =>
      keepEvolving(workspace, { ...(capped as EvolveOptions), dailyBudget, onRound }, signal!, {
        word: sayInResult,
      }),
    );
  });
}

function readTasks(file: string): GivenTask[] {
  const tasks = readJsonRecords(file).map(({ value, where }) => {
    const task = typeof value === "string" ? value : stringOf(fieldsOf(value).task);
    const assertions = stringsOf(fieldsOf(value).assertions);
    if (task.trim()) return assertions.length > 0 ? { task, assertions } : task;
    throw invalid(messages.noTask({ place: where }));
  });
  if (tasks.length === 0) throw invalid(messages.noTasks({ path: file }));
  return tasks;
}

function describeEvolution({ proposals, rollouts }: Worded<Evolution>): Text {
  if (proposals.length === 0) return messages.nothingToPropose();
  const registered = proposals.filter((proposal) => proposal.registered).length;
  const waiting = proposals.filter(({ status }) => status === "open").length;
  const next = waiting > 0 && messages.seeDiff();
  return [...proposals.map(describeProposal), sentences(messages.evolved({ registered, waiting, rollouts }), next)]
    .map(say)
    .join("\n\n");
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
        folder ? messages.demoKept({ skill, path: folder }) : messages.demoRemoved(),
      );
    });
}
