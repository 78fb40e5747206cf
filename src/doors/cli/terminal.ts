import { codeOf, textOf } from "../../base/errors.js";
import type { Text } from "../../base/messages/message.js";
import { worded } from "../../base/messages/worded.js";
import type { Progress } from "../../base/settings/environment.js";
import { say, sayToScript } from "./language.js";
import { messages } from "./messages.js";

const PROGRESS_AFTER_MS = 500;
const REDRAW_MS = 100;
const LOG_EVERY_MS = 5_000;

/** Skills and transcripts are untrusted text: their control characters must not reach the terminal. */
export function printable(text: string): string {
  // biome-ignore lint/suspicious/noControlCharactersInRegex: these are what is being removed
  return text.replace(/\r\n/g, "\n").replace(/[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]/g, "\uFFFD");
}

let watchingPipe = false;

function writeResult(line: string): void {
  clearProgress();
  if (!watchingPipe) {
    watchingPipe = true;
    process.stdout.on("error", (error) => {
      // The reader, such as `head`, has all that it wants.
      if (codeOf(error) === "EPIPE") process.exit();
      warn(messages.error({ problem: messages.cannotWrite({ problem: textOf(error) }) }));
      process.exit(1);
    });
  }
  process.stdout.write(`${line}\n`);
}

/** A result for a person, on stdout. */
export function print(text: Text): void {
  writeResult(printable(say(text)));
}

/** A result for a program, on one line of stdout. */
export function printJson(value: unknown): void {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeResult(JSON.stringify(worded(value, sayToScript)).replace(/[\x7f-\x9f]/g, escaped));
}

/** A warning or notice, on stderr. */
export function warn(text: Text): void {
  clearProgress();
  process.stderr.write(`${printable(say(text))}\n`);
}

let progressShown = false;
let lastActivity: string | undefined;
let nextProgressAt = 0;

/** One line that is redrawn on a terminal, and an occasional line in a log. Quick work shows none. */
export function showProgress({ activity, done, total }: Progress): void {
  const now = process.uptime() * 1000;
  if (activity !== lastActivity) nextProgressAt = Math.max(nextProgressAt, now + PROGRESS_AFTER_MS);
  lastActivity = activity;
  if (done >= total) clearProgress();
  if (done >= total || now < nextProgressAt) return;
  const share = Math.floor((100 * done) / total) / 100;
  const line = printable(say(messages.progress({ activity, done, total, share })));
  progressShown = process.stderr.isTTY;
  process.stderr.write(progressShown ? `\r\x1b[K${line}` : `${line}\n`);
  nextProgressAt = now + (progressShown ? REDRAW_MS : LOG_EVERY_MS);
}

function clearProgress(): void {
  if (progressShown) process.stderr.write("\r\x1b[K");
  progressShown = false;
}

/** Asks on stderr. The terminal keeps its own line editing, so Ctrl-C stays a signal. The end of input is no answer. */
export async function prompt(question: Text, signal?: AbortSignal): Promise<string> {
  const { createInterface } = await import("node:readline/promises");
  const lines = createInterface({ input: process.stdin, terminal: false, signal });
  process.stderr.write(say(question));
  try {
    for await (const line of lines) return line.normalize("NFKC").trim();
    return "";
  } finally {
    lines.close();
  }
}

export const isYes = (answer: string): boolean => /^(?:y|yes|是|是的|好|好的|可以)$/i.test(answer);
