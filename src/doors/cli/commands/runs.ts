import { type Command, Option } from "commander";
import { RepertoireError } from "../../../base/errors.js";
import type { RunStatus, Verdict } from "../../../run/run.js";
import type { RunView } from "../../../run/run-view.js";
import type { ChangedRun, StepOptions } from "../../../run/runs.js";
import type { Workspace } from "../../../workspace/workspace.js";
import { respond, show, wholeNumber, withWorkspace } from "../action.js";
import { untilInterrupted } from "../interruption.js";
import { collect } from "../program.js";
import { table } from "../table.js";
import { warn } from "../terminal.js";

type Runs = typeof import("../../../run/runs.js");

export function runCommands(program: Command): void {
  const run = program.command("run").description("carry a skill step by step, with progress that is kept");

  run
    .command("start <skill>")
    .description("start a run, pinned to the skill as it is now")
    .option("--task <text>", "what the user asked for")
    .option("--session <id>", "the conversation that the run belongs to")
    .option("--tool <name>", "a tool that the agent has (repeatable)", collect)
    .action((skill: string, { tool, ...options }: { tool?: string[]; task?: string }, command: Command) =>
      showing(command, (runs, workspace) => runs.startRun(workspace, skill, { ...options, tools: tool })),
    );

  run
    .command("show <id>")
    .description("show a run's progress, as a text to resume from")
    .action((id: string, _options, command: Command) =>
      showing(command, (runs, workspace) => runs.showRun(workspace, id)),
    );

  run
    .command("advance <id>")
    .description("record the current step as done")
    .option("--step <number>", "advance only if the run is at this step, so that a retry skips nothing", wholeNumber(1))
    .option("--note <text>", "what was found or decided")
    .action((id: string, options: StepOptions, command: Command) =>
      showing(command, (runs, workspace) => runs.advanceRun(workspace, id, options)),
    );

  run
    .command("back <id>")
    .description("reopen an earlier step")
    .option("--step <number>", "the step to go back to (default: the one before)", wholeNumber(1))
    .option("--note <text>", "why")
    .action((id: string, options: StepOptions, command: Command) =>
      showing(command, (runs, workspace) => runs.goBackInRun(workspace, id, options)),
    );

  run
    .command("rule-out <id>")
    .description("remember an approach that does not work")
    .requiredOption("--note <text>", "what is ruled out, and why")
    .action((id: string, { note }: { note: string }, command: Command) =>
      showing(command, (runs, workspace) => runs.ruleOutInRun(workspace, id, note)),
    );

  run
    .command("finish <id>")
    .description("end a run, and record its outcome")
    .option("--success", "the task succeeded")
    .option("--failure <text>", "the task failed, for this reason")
    .option("--unknown", "nobody knows how it went")
    .action((id: string, options: Verdict, command: Command) => {
      if (Object.keys(options).length !== 1) {
        throw new RepertoireError("invalid", "Give one of --success, --failure TEXT and --unknown.");
      }
      return showing(command, (runs, workspace) => runs.finishRun(workspace, id, options));
    });

  run
    .command("list")
    .description("list runs, the most recently changed first")
    .addOption(new Option("--status <status>", "only these").choices(["active", "succeeded", "failed", "closed"]))
    .option("--skill <name>", "only this skill's")
    .option("--session <id>", "only this conversation's")
    .option("--limit <count>", "the most runs (default: 50)", wholeNumber(1, 1_000))
    .action(async (filter: { status?: RunStatus }, command: Command) => {
      const { listRuns } = await import("../../../run/runs.js");
      await respond(command, async (workspace) => ({ runs: await listRuns(workspace, filter) }), describeRuns);
    });

  run
    .command("read <id> <path>")
    .description("print a reference from the version that the run is pinned to")
    .option("--offset <character>", "where to start", wholeNumber(0))
    .action(async (id: string, path: string, { offset }: { offset?: number }, command: Command) => {
      const { readReference } = await import("../../../run/references.js");
      await respond(
        command,
        (workspace) => readReference(workspace, { run: id, path, offset }),
        ({ text, nextOffset }) => {
          if (nextOffset !== undefined) warn(`The file goes on: add --offset ${nextOffset}.`);
          return text;
        },
      );
    });

  run
    .command("script <id> <script> [args...]")
    .description("run one of the run's scripts here, in the sandbox; put -- before arguments that start with -")
    .action(async (id: string, script: string, args: string[], _options, command: Command) => {
      const { describeScriptResult, runScriptOf } = await import("../../../run/scripts/run-script.js");
      const result = await withWorkspace(command, (workspace) =>
        untilInterrupted((signal) => runScriptOf(workspace, id, { script, args, signal })),
      );
      if (!result) return;
      if (!result.sandbox) warn("The script ran without a sandbox.");
      if (result.exitCode !== 0) process.exitCode = 1;
      await show(command, result, describeScriptResult);
    });
}

async function showing(command: Command, work: (runs: Runs, workspace: Workspace) => Promise<RunView>): Promise<void> {
  const runs = await import("../../../run/runs.js");
  await respond(command, (workspace) => work(runs, workspace), describeRun);
}

function describeRun({ resume, tools, changed }: RunView & Partial<ChangedRun>): string {
  if (changed === false) warn("That was recorded already; nothing changed.");
  return tools.length > 0 ? `${resume}\nTools: ${tools.join(", ")}` : resume;
}

async function describeRuns({ runs }: { runs: readonly RunView[] }): Promise<string> {
  if (runs.length === 0) return "No runs. Start one with `repertoire run start SKILL`.";
  const rows = runs.map(({ id, skill, status, task, current_progress: { done, total } }) => [
    id,
    skill,
    status,
    `${done.length}/${total}`,
    task,
  ]);
  return table(["run", "skill", "status", "steps", "task"], rows);
}
