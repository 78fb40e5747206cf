import type { ChildProcess, SpawnOptions } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, isAbsolute, join } from "node:path";
import { codeOf } from "./errors.js";

export function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === "EPERM";
  }
}

/** Blocks, for code that cannot await. */
export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}

/** Starts Node in a process that outlives this one, and holds none of its pipes. */
export function startInBackground(
  words: readonly string[],
  options: Pick<SpawnOptions, "cwd" | "env">,
  onError: (error: Error) => void,
): ChildProcess {
  // Loaded here, as most prompts start no process.
  const { spawn } = process.getBuiltinModule("node:child_process");
  const child = spawn(process.execPath, words, { ...options, detached: true, stdio: "ignore", windowsHide: true });
  child.on("error", onError).unref();
  return child;
}

/** The files of that name in the folders of PATH. */
export function onPath(program: string, variables: NodeJS.ProcessEnv): string[] {
  const endings = process.platform === "win32" ? [".exe", ".cmd"] : [""];
  const folders = (variables.PATH ?? variables.Path ?? "").split(delimiter).filter(isAbsolute);
  return folders.flatMap((folder) => endings.map((ending) => join(folder, program + ending))).filter(existsSync);
}
