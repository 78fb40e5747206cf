import { Command, CommanderError } from "commander";
import { codeOf, hasKind, messageOf, RepertoireError } from "../../base/errors.js";
import { packageVersion } from "../../base/package-files.js";
import { warn } from "./terminal.js";

/** Adds commands to the program. It imports what they need only when one runs. */
export type CommandGroup = (program: Command) => void;

/** A parser for an option that may be repeated. */
export const collect = (value: string, earlier: string[] = []): string[] => [...earlier, value];

const EXAMPLES = `
Start with:
  repertoire list                          the skills that you have
  repertoire route "帮我建个模型预测销量"  which of them a request gets
  repertoire install                       let your coding agent use this

Exit 0 is success, 1 a failure or findings, 2 a wrong call.`;

/** Runs the command line, given the commands by their heading in the help. */
export async function runProgram(sections: Readonly<Record<string, readonly CommandGroup[]>>): Promise<void> {
  const program = new Command("repertoire")
    .description("Loads the right few skills for each request, runs them step by step, and evolves them from failures.")
    .option("--skills <dir>", "a skills folder, in place of the agents' own (repeatable)", collect)
    .option("--home <dir>", "where all state lives (REPERTOIRE_HOME, or ~/.repertoire)")
    .option("--json", "print the result as JSON")
    .version(packageVersion(), undefined, "print the version")
    .helpOption("-h, --help", "show this help")
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name() })
    .addHelpText("after", EXAMPLES)
    .exitOverride();
  for (const [heading, groups] of Object.entries(sections)) {
    program.commandsGroup(heading);
    // Libraries log to stdout, as the AI SDK does before its first warning, which would spoil JSON and MCP.
    console.info = (...parts: unknown[]): void => warn(parts.join(" "));
    for (const addTo of groups) addTo(program);
  }
  program.helpCommand("help [command]", "show a command's arguments and options");

  try {
    await program.parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const expected = error instanceof RepertoireError || codeOf(error) !== undefined;
  warn(`error: ${expected || !(error instanceof Error) ? messageOf(error) : error.stack}`);
  return hasKind(error, "invalid") ? 2 : 1;
}
