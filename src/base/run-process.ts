import { type ChildProcessWithoutNullStreams, spawnSync } from "node:child_process";
import { isAbsolute, join } from "node:path";
import type { Readable } from "node:stream";
import spawn from "cross-spawn";
import { codeOf, failed } from "./errors.js";
import { messages } from "./messages.js";
import { onPath } from "./processes.js";

export interface ProcessResult {
  /** Null if it was stopped. */
  readonly exitCode: number | null;
  readonly timedOut: boolean;
  readonly stdout: string;
  readonly stderr: string;
}

interface ProcessOptions {
  readonly cwd: string;
  readonly env: NodeJS.ProcessEnv;
  /** Its standard input. Default: none. */
  readonly input?: string;
  readonly seconds: number;
  /** For each of the two streams. */
  readonly maxCharacters: number;
  readonly signal?: AbortSignal;
  /** The program is a command line that the user wrote, for the system's shell. */
  readonly shell?: boolean;
}

/** How long output may still arrive from a process that left its group. */
const LINGER_MS = 1_000;

/** A process in a group of its own would outlive this one, and with it its time limit. */
const running = new Set<() => void>();
const stopAll = (): void => {
  for (const stop of running) stop();
};

/** Runs a program by default with no shell in between. Whatever it started ends with it. */
export function runProcess([program, ...args]: readonly string[], options: ProcessOptions): Promise<ProcessResult> {
  const { cwd, env, seconds, maxCharacters, signal } = options;
  signal?.throwIfAborted();
  const grouped = process.platform !== "win32";
  const file = options.shell ? program! : locateProgram(program!, env);
  const how = { cwd, env, shell: options.shell, detached: grouped, windowsHide: true };
  const child = spawn(file, args, how) as ChildProcessWithoutNullStreams;
  // A program need not read its input.
  child.stdin.on("error", () => undefined).end(options.input);
  const stdout = gather(child.stdout, maxCharacters);
  const stderr = gather(child.stderr, maxCharacters);
  const stop = (): void => {
    try {
      if (child.pid && grouped) process.kill(-child.pid, "SIGKILL");
      else if (child.pid && child.exitCode === null) endTreeOnWindows(child.pid);
    } catch (error) {
      if (codeOf(error) !== "ESRCH" && codeOf(error) !== "EPERM") throw error;
    }
  };
  let timedOut = false;
  const timer = setTimeout(() => {
    timedOut = true;
    stop();
  }, seconds * 1_000);
  signal?.addEventListener("abort", stop);
  running.add(stop);
  if (running.size === 1) process.on("exit", stopAll);

  return new Promise<ProcessResult>((resolve, reject) => {
    child.on("error", (cause) => reject(failed(messages.cannotStart({ program, problem: cause.message }), { cause })));
    child.on("exit", () => {
      clearTimeout(timer);
      stop();
      setTimeout(() => [child.stdout.destroy(), child.stderr.destroy()], LINGER_MS).unref();
    });
    child.on("close", (exitCode) =>
      signal?.aborted ? reject(signal.reason) : resolve({ exitCode, timedOut, stdout: stdout(), stderr: stderr() }),
    );
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
    running.delete(stop);
    if (running.size === 0) process.off("exit", stopAll);
  });
}

/** Windows would look in the working folder first, where a cloned repository can leave a program of that name. */
export function locateProgram(program: string, env: NodeJS.ProcessEnv): string {
  if (process.platform !== "win32" || isAbsolute(program)) return program;
  const [found] = onPath(program, env);
  if (!found) throw failed(messages.noCommand({ program }));
  return found;
}

/** Windows has no process groups, and ending a shell leaves what it started running. */
function endTreeOnWindows(pid: number): void {
  const taskkill = join(process.env.SystemRoot ?? "C:\\Windows", "System32", "taskkill.exe");
  spawnSync(taskkill, ["/pid", String(pid), "/t", "/f"], { windowsHide: true });
}

/** Keeps the start and the end, which is where errors show. */
function gather(stream: Readable, limit: number): () => string {
  const half = Math.floor(limit / 2);
  let head = "";
  let tail = "";
  let length = 0;
  stream.setEncoding("utf8").on("data", (chunk: string) => {
    const room = half - head.length;
    head += chunk.slice(0, room);
    tail = (tail + chunk.slice(room)).slice(-half);
    length += chunk.length;
  });
  return () => {
    const cut = length - head.length - tail.length;
    // Through a buffer, as a cut may have split a surrogate pair, which providers reject.
    return cut > 0 ? Buffer.from(`${head}\n[${cut} characters left out]\n${tail}`).toString() : head + tail;
  };
}
