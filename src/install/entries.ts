import { failed } from "../base/errors.js";
import { type Fields, fieldsOf } from "../hosts/fields.js";
import type { Host } from "../hosts/host.js";
import type { Declaration, HookEntry } from "../hosts/setup.js";
import type { Launch } from "./install-record.js";
import { messages } from "./messages.js";

/** Some hosts allow no longer for the hook of a session's end. */
const END_SECONDS = 3;

/** All of ours that one settings file is to hold. What is left out here is taken out of it. */
export interface Entries {
  readonly hooks?: readonly EventEntry[];
  readonly server?: Fields;
  readonly shrinkKeys?: readonly string[];
  /** To write in place of what the file says of our plugin. Empty to leave that as it is. */
  readonly plugin?: readonly Declaration[];
  readonly module?: string;
}

interface EventEntry {
  readonly event: string;
  readonly command: string;
  readonly entry: object;
}

const usualEntry: HookEntry = (command, timeout) => ({ hooks: [{ type: "command", command, timeout }] });

export function hookEntries(
  host: Host,
  entryFor: HookEntry | undefined,
  command: string,
  seconds: number,
): EventEntry[] {
  return Object.entries(host.hooks!.events).map(([event, kind]) => {
    const timeout = kind === "end" ? Math.min(END_SECONDS, seconds) : seconds;
    return { event, command, entry: (entryFor ?? usualEntry)(command, timeout, kind) };
  });
}

function wordsFor({ node, script, launcher, options }: Launch, ...words: string[]): string[] {
  return [...(launcher ? [launcher] : [node, script]), ...words, ...options];
}

export function mcpCommand(launch: Launch): { command: string; args: string[] } {
  const [command, ...args] = wordsFor(launch, "mcp");
  return { command: command!, args };
}

export const hookWords = (launch: Launch, host: string): string[] => wordsFor(launch, "hook", host);

/** The line that a host hands to its shell. It holds no version, because a host may tie its trust to these bytes. */
export function hookCommand(launch: Launch, host: string, mustAnswer = false, platform = process.platform): string {
  const [program, ...words] = hookWords(launch, host);
  if (platform === "win32") return [programForWindows(program!), ...words.map(quoteForWindows)].join(" ");
  const line = [program!, ...words].map(quoteForPosix).join(" ");
  // The program is missing once the home is removed.
  return mustAnswer ? `${line} || echo '{}'` : line;
}

function quoteForPosix(word: string): string {
  // `$` stands apart, because a host may replace its own variables even inside quotes.
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''").replaceAll("$", () => "$''")}'`;
}

/**
 * Hosts use cmd, PowerShell or Git Bash. cmd would look for a bare `node` in the project's folder first, and PowerShell
 * does not run a word that starts with a quote, so the quote starts after the drive.
 */
function programForWindows(path: string): string {
  return path.slice(0, 3).replaceAll("\\", "/") + quoteForWindows(path.slice(3));
}

function quoteForWindows(word: string): string {
  if (/["$`%“”„]/.test(word)) throw failed(messages.unquotable({ path: word }));
  return /^[\w-]+$/.test(word) ? word : `"${word.replaceAll("\\", "/")}"`;
}

const WORD = String.raw`(?:'[^']*'|"[^"]*"|\\.|[^\s'"\\&|;])+`;
const HOOK_LINE = new RegExp(String.raw`^(?:${WORD} +)?(${WORD}) +hook +\w+(?: +${WORD})*(?: \|\| echo '\{\}')?$`);
const OUR_PROGRAM = /(?:^|[\\/'"])repertoire(?:\.cjs|\.cmd)?['"]?$/;

/** Ours from any place that it was installed in, but not a longer line that the user built around it. */
export function isOurHook(command: unknown): boolean {
  return typeof command === "string" && OUR_PROGRAM.test(HOOK_LINE.exec(command)?.[1] ?? "");
}

export function isOurServer(entry: unknown): boolean {
  const { command, args } = fieldsOf(entry);
  const words = [command, args].flat();
  return words.includes("mcp") && words.some((word) => typeof word === "string" && OUR_PROGRAM.test(word));
}
