import { RepertoireError } from "../base/errors.js";
import { type Fields, fieldsOf } from "../hosts/fields.js";
import type { Host } from "../hosts/host.js";
import type { SettingsFile } from "../hosts/setup.js";
import type { Launch } from "./install-record.js";

export const SERVER_NAME = "repertoire";
/** Some hosts allow no longer for the hook of a session's end. */
const END_SECONDS = 3;

/** What `install` puts in one settings file. */
export interface Entries {
  readonly hooks: readonly { readonly event: string; readonly command: string; readonly entry: object }[];
  readonly server: Fields;
  /** Empty unless the host's own listing is to shrink. */
  readonly shrinkKeys: readonly string[];
}

export function entriesFor(host: Host, file: SettingsFile, launch: Launch, timeoutSeconds: number): Entries {
  const events = file.hooks && host.hooks ? Object.entries(host.hooks.events) : [];
  const hooks = events.map(([event, kind]) => {
    const command = hookCommand(launch, host.name, file.hooks?.mustAnswer);
    const timeout = kind === "end" ? Math.min(END_SECONDS, timeoutSeconds) : timeoutSeconds;
    const entry = file.hooks?.entry?.(command, timeout, kind) ?? { hooks: [{ type: "command", command, timeout }] };
    return { event, command, entry };
  });
  const { command, args } = mcpCommand(launch);
  return { hooks, server: file.server?.entry?.(command, args) ?? { command, args }, shrinkKeys: [] };
}

export function mcpCommand({ node, script, options }: Launch): { command: string; args: string[] } {
  return { command: node, args: [script, "mcp", ...options] };
}

/** The line that a host hands to its shell. It holds no version, because a host may tie its trust to these bytes. */
export function hookCommand(launch: Launch, host: string, mustAnswer = false, platform = process.platform): string {
  const words = [launch.script, "hook", host, ...launch.options];
  if (platform === "win32") return [programForWindows(launch.node), ...words.map(quoteForWindows)].join(" ");
  const line = [launch.node, ...words].map(quoteForPosix).join(" ");
  // The program is missing once this Node is removed.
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
  if (/["$`%“”„]/.test(word)) {
    throw new RepertoireError(
      "failed",
      `${word} cannot be quoted for every Windows shell. Use a path without $ % \` or ".`,
    );
  }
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
