import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { makePrivateFolder, readBytesIfPresent } from "../base/files.js";

export interface HookProblem {
  readonly at: number;
  /** The host, or `warm` for the warm process. */
  readonly source: string;
  readonly message: string;
  /** The work went on, as when routing goes by keywords for a while. */
  readonly notice?: boolean;
}

const LOG_BYTES = 262_144;
const MESSAGE_CHARACTERS = 1_000;

export const hookLogFile = (home: string): string => join(home, "hook.log");

/** Where hooks remember conversations, in files that start with the host's name. */
export const sessionsFolder = (home: string): string => join(home, "sessions");

/** Never throws. The message must not quote a prompt or a tool's output. */
export function logHookProblem(home: string, { source, message, notice }: Omit<HookProblem, "at">): void {
  const file = hookLogFile(home);
  const line = {
    format: 1,
    at: new Date().toISOString(),
    source,
    notice,
    message: message.slice(0, MESSAGE_CHARACTERS),
  };
  try {
    makePrivateFolder(home);
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES) renameSync(file, `${file}.old`);
    appendFileSync(file, `${JSON.stringify(line)}\n`, { mode: 0o600 });
  } catch {
    // Hosts keep a hook's stderr in their debug logs.
    process.stderr.write(`repertoire hook: ${line.message}\n`);
  }
}

/** Oldest first. */
export function readHookLog(home: string): HookProblem[] {
  const lines = readBytesIfPresent(hookLogFile(home))?.toString().split("\n") ?? [];
  return lines.flatMap((line) => {
    try {
      const { at, source, message, notice } = JSON.parse(line);
      return [{ at: Date.parse(at), source, message, notice }];
    } catch {
      return [];
    }
  });
}
