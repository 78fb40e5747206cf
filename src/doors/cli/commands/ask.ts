import type { Command } from "commander";
import { collect, type GlobalOptions, untilInterrupted, wholeNumber, withWorkspace } from "../program.js";
import { printJson, warn } from "../terminal.js";
import { messages } from "./runs-messages.js";

interface Options extends GlobalOptions {
  readonly resume?: boolean;
  readonly conversation?: string;
  readonly yes?: boolean;
  readonly skill?: string;
  readonly mcp?: string[];
  readonly maxSteps?: number;
}

export function askCommand(program: Command): void {
  program
    .command("ask [request...]")
    .summary("do a task here, with your language model and your skills")
    .description("Do a task in this folder, with your language model and your skills.")
    .option("--resume", "go on with this folder's latest conversation")
    .option("--conversation <id>", "go on with this conversation")
    .option("-y, --yes", "allow writing files, running scripts and calling MCP tools without asking")
    .option("--skill <name>", "use this skill, whatever routing chooses")
    .option("--mcp <file>", "a file with mcpServers (repeatable; default: mcp.json in the home)", collect)
    .option("--max-steps <count>", "the most model calls", wholeNumber(1))
    .action(async (words: string[], _options, command: Command) => {
      const { resume, conversation, yes, skill, mcp, maxSteps, json } = command.optsWithGlobals<Options>();
      const { ask } = await import("../../../run/agent/ask.js");
      const { askDisplay } = await import("../ask-display.js");
      const display = askDisplay({ quiet: json === true });
      const result = await withWorkspace(command, (workspace) =>
        untilInterrupted((signal) =>
          ask(workspace, words.join(" "), {
            resume: conversation ?? resume,
            skill,
            mcp,
            maxSteps,
            signal,
            onEvent: display.show,
            approve: (request) => yes === true || display.confirm(request, signal),
          }),
        ),
      ).finally(display.endLine);
      if (result && json) printJson(result);
      if (!result) warn(messages.interrupted());
      if (result?.status === "unfinished") warn(messages.unfinished());
      if (result?.status === "failed") warn(messages.taskFailed());
      if (result && result.status !== "done") process.exitCode = 1;
    });
}
