import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { RepertoireError } from "../base/errors.js";
import { redactWithin } from "../base/redact.js";
import { runProcess } from "../base/run-process.js";
import { inScratch } from "../base/scratch.js";

export type HeadlessHost = "claude" | "codex" | "gemini";

export interface HeadlessRun {
  readonly host: HeadlessHost;
  readonly prompt: string;
  readonly cwd: string;
  /** The host finds its own sign-in through these. */
  readonly variables: NodeJS.ProcessEnv;
  readonly timeoutMs: number;
  /** `none`: it can only answer. `workspace`: it may also edit files in `cwd`, and do what the user's settings allow. */
  readonly tools: "none" | "workspace";
  readonly signal?: AbortSignal;
}

interface Reply {
  readonly text?: string;
  readonly error?: string;
}

interface Protocol {
  /** `scratch` is a private folder that lasts as long as the run. */
  arguments(tools: HeadlessRun["tools"], scratch: string): string[];
  read(stdout: string): Reply;
}

const LONGEST_OUTPUT = 16_000_000;
const CODEX_TOOLS = [
  "shell_tool",
  "unified_exec",
  "apps",
  "plugins",
  "multi_agent",
  "browser_use",
  "computer_use",
  "image_generation",
  "view_image",
  "goals",
];

const PROTOCOLS: Readonly<Record<HeadlessHost, Protocol>> = {
  claude: {
    arguments: (tools) => [
      ...["-p", "--output-format", "json", "--no-session-persistence", "--strict-mcp-config"],
      ...["--disable-slash-commands", "--settings", '{"disableAllHooks":true}'],
      ...(tools === "none" ? ["--tools", ""] : ["--permission-mode", "acceptEdits"]),
    ],
    read(stdout) {
      // With `verbose` in its settings it prints every message, the result last.
      const { result, is_error, subtype } = [JSON.parse(stdout)].flat().at(-1);
      return is_error ? { error: result ?? subtype } : { text: result };
    },
  },
  codex: {
    arguments: (tools) => [
      ...["exec", "--json", "--skip-git-repo-check", "--ephemeral", "-c", "features.hooks=false"],
      ...["--sandbox", tools === "none" ? "read-only" : "workspace-write"],
      ...(tools === "none"
        ? ['web_search="disabled"', ...CODEX_TOOLS.map((name) => `features.${name}=false`)]
        : []
      ).flatMap((setting) => ["-c", setting]),
      "-",
    ],
    read(stdout) {
      const events = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
      const failed = events.find(({ type }) => type === "turn.failed");
      return {
        error: failed?.error?.message,
        text: events.findLast(({ item }) => item?.type === "agent_message")?.item.text,
      };
    },
  },
  gemini: {
    arguments(tools, scratch) {
      const common = ["--output-format", "json", "--skip-trust", "--extensions", "none"];
      if (tools === "workspace") return [...common, "--approval-mode", "auto_edit"];
      const policy = join(scratch, "no-tools.toml");
      writeFileSync(policy, '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 999\n');
      return [...common, "--policy", policy];
    },
    read(stdout) {
      const { response, error } = JSON.parse(stdout);
      return { text: response, error: error?.message };
    },
  },
};

/** Runs the user's own coding agent once, with their sign-in, and gives its last message. The prompt goes on stdin. */
export async function runHeadless({
  host,
  prompt,
  cwd,
  variables,
  timeoutMs,
  tools,
  signal,
}: HeadlessRun): Promise<{ text: string }> {
  const protocol = PROTOCOLS[host];
  // Our own hook must neither load skills into this run nor record it.
  const env = { ...variables, REPERTOIRE_HOOK: "off" };
  const limits = { seconds: timeoutMs / 1_000, maxCharacters: LONGEST_OUTPUT };
  return inScratch(async (scratch) => {
    const ended = await runProcess([host, ...protocol.arguments(tools, scratch)], {
      cwd,
      env,
      input: prompt,
      signal,
      ...limits,
    });
    if (ended.timedOut) throw new RepertoireError("failed", `${host} gave no answer within ${limits.seconds} seconds.`);
    const { text, error } = replyIn(protocol, ended.stdout);
    if (ended.exitCode === 0 && !error && typeof text === "string") return { text };
    const reason = error ?? (ended.stderr.trim() || "it gave no answer");
    throw new RepertoireError("failed", `${host} failed: ${redactWithin(reason, 500)}`);
  });
}

function replyIn(protocol: Protocol, stdout: string): Reply {
  try {
    return protocol.read(stdout);
  } catch {
    return { error: stdout.trim() || undefined };
  }
}
