import { constants } from "node:os";
import { Command, CommanderError, type HelpConfiguration, InvalidArgumentError } from "commander";
import { codeOf, hasKind, RepertoireError, textOf } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { packageVersion } from "../../base/package-files.js";
import { open } from "../../operations/open.js";
import type { WorkspaceOptions } from "../../workspace/open-workspace.js";
import type { Workspace } from "../../workspace/workspace.js";
import { wordCommanderError } from "./commander-errors.js";
import { say, wordResultsFor } from "./language.js";
import { messages } from "./messages.js";
import { print, printJson, showProgress, warn } from "./terminal.js";

/** Adds commands to the program. It imports what they need only when one runs. */
export type CommandGroup = (program: Command) => void;

/** A parser for an option that may be repeated. */
export const collect = (value: unknown, earlier: unknown[] = []): unknown[] => [...earlier, value];

/** Commands by their heading in the help. */
export type Sections = Readonly<Record<string, readonly CommandGroup[]>>;

export function buildProgram(sections: Sections, help: HelpConfiguration = {}): Command {
  const program = new Command("repertoire")
    .description("Loads the right few skills for each request, runs them step by step, and evolves them from failures.")
    .option("--skills <dir>", "a skills folder, in place of the agents' own (repeatable)", collect)
    .option("--home <dir>", "where all state lives (REPERTOIRE_HOME, or ~/.repertoire)")
    .option("--json", "print the result as JSON")
    .version(packageVersion(), undefined, "print the version")
    .helpOption("-h, --help", "show this help")
    .configureHelp({ showGlobalOptions: true, subcommandTerm: (command) => command.name(), ...help })
    .addHelpText("after", () => say(messages.examples()))
    .configureOutput({ outputError: (text, write) => write(wordCommanderError(text)) })
    .hook("preAction", (_program, command) => wordResultsFor(isJson(command) ? "script" : "person"))
    .exitOverride();
  for (const [heading, groups] of Object.entries(sections)) {
    program.commandsGroup(heading);
    for (const addTo of groups) addTo(program);
  }
  return program.helpCommand("help [command]", "show a command's arguments and options");
}

export async function runProgram(sections: Sections, help?: HelpConfiguration): Promise<void> {
  obeySignalsAsInit();
  // Libraries log to stdout, as the AI SDK does before its first warning, which would spoil JSON and MCP.
  console.info = (...parts: unknown[]): void => warn(parts.join(" "));
  try {
    await buildProgram(sections, help).parseAsync();
  } catch (error) {
    process.exitCode = report(error);
  }
}

function report(error: unknown): number {
  // Commander has printed its own message.
  if (error instanceof CommanderError) return error.exitCode === 0 ? 0 : 2;
  const expected = error instanceof RepertoireError || codeOf(error) !== undefined;
  warn(messages.error({ problem: expected || !(error instanceof Error) ? textOf(error) : error.stack }));
  return hasKind(error, "invalid") ? 2 : 1;
}

export interface GlobalOptions {
  readonly skills?: string[];
  readonly home?: string;
  readonly json?: boolean;
}

/** Opens the workspace that the command line names, and closes it after `work`. */
export async function withWorkspace<Result>(
  command: Command,
  work: (workspace: Workspace) => Promise<Result>,
  options: WorkspaceOptions = {},
): Promise<Result> {
  const { skills, home } = command.optsWithGlobals<GlobalOptions>();
  const workspace = open({ skills, home, onNotice: warn, onProgress: showProgress, word: say, ...options });
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}

export const isJson = (command: Command): boolean => command.optsWithGlobals<GlobalOptions>().json === true;

/** Prints a result as JSON under `--json`, and otherwise as `describe` words it. */
export async function show<Result>(
  command: Command,
  result: Result,
  describe: (result: Result) => Text | Promise<Text>,
): Promise<void> {
  if (isJson(command)) printJson(result);
  else print(await describe(result));
}

/** A parser for an option that takes a whole number. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    const value = /^\d+$/.test(typed.trim()) ? Number(typed) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? messages.wholeFrom({ min }) : messages.wholeBetween({ min, max });
    throw new InvalidArgumentError(say(range));
  };
}

/** Lets `work` tidy up after Ctrl-C, and then gives undefined with exit code 130. A second Ctrl-C ends the process. */
export async function untilInterrupted<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
): Promise<Result | undefined> {
  const controller = new AbortController();
  const abort = (): void => controller.abort();
  process.once("SIGINT", abort).once("SIGTERM", abort);
  try {
    return await work(controller.signal);
  } catch (error) {
    if (!controller.signal.aborted) throw error;
    process.exitCode = 130;
    return undefined;
  } finally {
    process.off("SIGINT", abort).off("SIGTERM", abort);
  }
}

/** The system ignores a signal that a container's first process does not handle. */
function obeySignalsAsInit(): void {
  if (process.pid !== 1) return;
  for (const signal of ["SIGINT", "SIGTERM"] as const) {
    process.on(signal, () => {
      // A command that listens too stops by itself.
      if (process.listenerCount(signal) === 1) process.exit(128 + constants.signals[signal]);
    });
  }
}
