import { realpathSync } from "node:fs";
import { RepertoireError } from "../../base/errors.js";
import { onPath } from "../../base/processes.js";
import type { HookHost } from "../hook-protocols.js";

/** How a host starts this program. Paths are absolute, as a host started from a desktop has another PATH. */
export interface Launch {
  readonly node: string;
  readonly script: string;
  /** `--home` and `--skills`, where they are not the defaults. */
  readonly options: readonly string[];
}

export function mcpCommand({ node, script, options }: Launch): { command: string; args: string[] } {
  return { command: node, args: [script, "mcp", ...options] };
}

/** The line that a host hands to its shell. It holds no version, because Codex ties its trust to these bytes. */
export function hookCommand(launch: Launch, host: HookHost, platform: NodeJS.Platform = process.platform): string {
  const words = [launch.script, "hook", host, ...launch.options];
  // Hosts on Windows use cmd, PowerShell or Git Bash, and PowerShell does not run a quoted first word.
  if (platform === "win32") return ["node", ...words.map(quoteForWindows)].join(" ");
  const line = [launch.node, ...words].map(quoteForPosix).join(" ");
  // Gemini CLI refuses the prompt when a hook's program is missing, as it is once this Node is removed.
  return host === "gemini" ? `${line} || echo '{}'` : line;
}

function quoteForPosix(word: string): string {
  // `$` stands apart, because Gemini CLI replaces names such as $GEMINI_CWD even inside quotes.
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''").replaceAll("$", () => "$''")}'`;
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
  const { command, args } = (entry ?? {}) as { command?: unknown; args?: unknown };
  const words = [command, args].flat();
  return words.includes("mcp") && words.some((word) => typeof word === "string" && OUR_PROGRAM.test(word));
}

/** Homebrew and snap remove the running file at each upgrade, but keep their link to the current one. */
export function lastingNodePath(variables: NodeJS.ProcessEnv): string {
  if (process.execPath.startsWith("/snap/node/")) return process.execPath.replace(/\/\d+\//, "/current/");
  const link = process.execPath.includes("/Cellar/")
    ? onPath("node", variables).find((path) => realpathSync(path) === process.execPath)
    : undefined;
  return link ?? process.execPath;
}
