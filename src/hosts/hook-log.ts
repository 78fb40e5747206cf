import { appendFileSync, renameSync, statSync } from "node:fs";
import { join } from "node:path";
import { textOf } from "../base/errors.js";
import { makePrivateFolder, readBytesIfPresent } from "../base/files.js";
import { isRecord, parseJsonOr } from "../base/json.js";
import { english, isMessage, mapText, type Text, toMessage } from "../base/messages/message.js";
import { redact } from "../base/redact.js";
import { timeOf } from "./fields.js";

export interface HookProblem {
  readonly at: number;
  /** The host, or `warm` for the warm process. */
  readonly source: string;
  readonly message: string;
  /** What `message` says, in every language that it has. */
  readonly text: Text;
  /** The work went on, as when routing goes by keywords for a while. */
  readonly notice?: boolean;
}

const LOG_BYTES = 262_144;
const MESSAGE_CHARACTERS = 1_000;

export const hookLogFile = (home: string): string => join(home, "hook.log");

/** Where hooks remember conversations, in files that start with the host's name. */
export const sessionsFolder = (home: string): string => join(home, "sessions");

/** Never throws. `problem` is an error or a message, which must not quote a prompt or a tool's output. */
export function logHookProblem(home: string, source: string, problem: unknown, kind?: { notice: true }): void {
  const file = hookLogFile(home);
  const text = mapText(isMessage(problem) ? problem : textOf(problem), (part) =>
    redact(part).slice(0, MESSAGE_CHARACTERS),
  );
  const message = english(text);
  const line = {
    format: 1,
    at: new Date().toISOString(),
    source,
    ...kind,
    message,
    text: isMessage(text) ? text : undefined,
  };
  try {
    makePrivateFolder(home);
    if ((statSync(file, { throwIfNoEntry: false })?.size ?? 0) > LOG_BYTES) renameSync(file, `${file}.old`);
    appendFileSync(file, `${JSON.stringify(line)}\n`, { mode: 0o600 });
  } catch {
    // Hosts keep a hook's stderr in their debug logs.
    process.stderr.write(`repertoire hook: ${message}\n`);
  }
}

/** Oldest first. */
export function readHookLog(home: string): HookProblem[] {
  const lines = readBytesIfPresent(hookLogFile(home))?.toString().split("\n") ?? [];
  const problems = lines.map((line) => parseJsonOr(line, undefined)).filter(isRecord);
  return problems.map(
    ({ at, source, message, text, notice }) =>
      ({ at: timeOf(at), source, message, text: isMessage(text) ? toMessage(text) : message, notice }) as HookProblem,
  );
}
