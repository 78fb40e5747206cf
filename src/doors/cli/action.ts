import { type Command, InvalidArgumentError } from "commander";
import { open } from "../../operations/open.js";
import type { WorkspaceOptions } from "../../workspace/open-workspace.js";
import type { Workspace } from "../../workspace/workspace.js";
import { print, printJson, showProgress, warn } from "./terminal.js";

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
  const workspace = open({ skills, home, onNotice: warn, onProgress: showProgress, ...options });
  try {
    return await work(workspace);
  } finally {
    await workspace.close();
  }
}

/** Prints a result as JSON under `--json`, and otherwise as `describe` words it. */
export async function show<Result>(
  command: Command,
  result: Result,
  describe: (result: Result) => string | Promise<string>,
): Promise<void> {
  if (command.optsWithGlobals<GlobalOptions>().json) printJson(result);
  else print(await describe(result));
}

/** The usual command: does its work in the workspace, and shows the result. */
export async function respond<Result>(
  command: Command,
  work: (workspace: Workspace) => Promise<Result>,
  describe: (result: Result) => string | Promise<string>,
  options: WorkspaceOptions = {},
): Promise<void> {
  await show(command, await withWorkspace(command, work, options), describe);
}

/** A parser for an option that takes a whole number. */
export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (typed: string) => number {
  return (typed) => {
    const value = /^\d+$/.test(typed.trim()) ? Number(typed) : Number.NaN;
    if (value >= min && value <= max) return value;
    const range = max === Number.MAX_SAFE_INTEGER ? `from ${min} up` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}
