import { execFile } from "node:child_process";
import { mkdirSync, rmSync } from "node:fs";
import { networkInterfaces } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { onTestFinished, vi } from "vitest";
import { anthropicMessages } from "../../support/model-protocols/anthropic-messages.js";
import { geminiStreamed, geminiWhole } from "../../support/model-protocols/gemini.js";
import { openAiResponses } from "../../support/model-protocols/openai-responses.js";
import { startModelServer } from "../../support/model-server.js";
import { cli, scratch, writeFiles } from "../../support/scratch.js";

if (!process.env.HOST_PROGRAMS || Object.keys(networkInterfaces()).some((name) => name !== "lo")) {
  throw new Error("Run these through .ci/suites/hosts.sh, which installs the hosts and cuts off the network.");
}

/** Claude Code sends a hook's context to some models as a system message among the others. */
const asUser = (body) => ({
  ...body,
  messages: body.messages.map((message) => (message.role === "system" ? { ...message, role: "user" } : message)),
});

export const protocols = [
  {
    ...anthropicMessages,
    faultIn: (body) => anthropicMessages.faultIn(asUser(body)),
    read: (body) => anthropicMessages.read(asUser(body)),
  },
  openAiResponses,
  geminiStreamed,
  geminiWhole,
];

/** What each program needs to run headless against `url`, and its names for a few tools. */
export const realHosts = {
  claude: {
    skills: ".claude/skills",
    files: () => ({}),
    variables: (url) => ({
      ANTHROPIC_BASE_URL: new URL(url).origin,
      ANTHROPIC_AUTH_TOKEN: "scripted",
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      ENABLE_TOOL_SEARCH: "false",
    }),
    args: (prompt, resume) => ["-p", prompt, ...(resume ? ["--continue"] : []), "--allowedTools", "mcp__repertoire"],
    ours: (tool) => `mcp__repertoire__${tool}`,
    shell: (command) => ({ name: "Bash", input: { command } }),
    shellName: "Bash",
  },
  codex: {
    skills: ".agents/skills",
    files: (url) => ({
      ".codex/config.toml": `model = "scripted"
model_provider = "scripted"
check_for_update_on_startup = false
analytics.enabled = false

[model_providers.scripted]
name = "scripted"
base_url = "${url}"
env_key = "SCRIPTED_KEY"
`,
    }),
    variables: () => ({ SCRIPTED_KEY: "scripted" }),
    // A model that it knows runs in code mode, and one that it does not calls tools directly.
    codeMode: ["-m", "gpt-6.2-sol"],
    // Codex begins a turn without a server that is slow to start.
    awaitServer: ["-c", "mcp_optional_startup_grace_ms=60000"],
    approveTools: ["-c", 'mcp_servers.repertoire.default_tools_approval_mode="approve"'],
    // The first flag stands in for the user's trust in /hooks.
    args: (prompt, resume) => [
      ...["exec", "--dangerously-bypass-hook-trust", "--skip-git-repo-check"],
      ...(resume ? ["resume", "--last"] : []),
      prompt,
    ],
    ours: (tool) => `mcp__repertoire/${tool}`,
    shell: (cmd) => ({ name: "exec_command", input: { cmd } }),
    shellName: "Bash",
  },
  gemini: {
    skills: ".gemini/skills",
    files: () => ({
      ".gemini/settings.json": `// The user's own settings.\n${JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
        telemetry: { enabled: false },
        general: { enableAutoUpdate: false },
      })}`,
    }),
    variables: (url) => ({
      GOOGLE_GEMINI_BASE_URL: new URL(url).origin,
      GEMINI_API_KEY: "scripted",
      GEMINI_CLI_TRUST_WORKSPACE: "true",
    }),
    args: (prompt, resume) => [
      "-p",
      prompt,
      "-m",
      "gemini-2.5-flash",
      "--approval-mode",
      "yolo",
      ...(resume ? ["--resume", "latest"] : []),
    ],
    ours: (tool) => `mcp_repertoire_${tool}`,
    shell: (command) => ({ name: "run_shell_command", input: { command } }),
    shellName: "run_shell_command",
  },
};

/** A scrubbed environment, with a new home, in which the host is on the PATH and talks to `url`. */
export function headlessVariables(host, url) {
  const { files, variables } = realHosts[host];
  const programs = join(process.env.HOST_PROGRAMS, "node_modules", ".bin");
  const PATH = [programs, dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
  const own = { PATH, HOME: scratch(files(url)), TMPDIR: scratch(), GEMINI_MODEL: "gemini-2.5-flash" };
  return { ...own, ...variables(url), GEMINI_CLI_TRUST_WORKSPACE: undefined };
}

/** A new user of one host, with these skills. The model answers from `replies`, and then says that it is done. */
export async function newUser(host, skills, options = {}) {
  const replies = [];
  const next = (request) =>
    typeof replies[0] === "function" ? replies.shift()(request) : (replies.shift() ?? "Done.");
  const model = await startModelServer((request) => (request.tools.length > 0 ? next(request) : "SUMMARY"), protocols);
  onTestFinished(() => model.close());
  const me = userOf(host, model, scratch, options);
  // A warm process that is still starting may write into the home while it is being removed.
  onTestFinished(() => vi.waitFor(() => rmSync(me.user, { recursive: true, force: true }), 10_000));
  writeFiles(join(me.user, realHosts[host].skills), skills);
  return { ...me, replies };
}

/**
 * A user with no skills yet, in folders from `newFolder`, whose host talks to `model`.
 * `onPath` lets `install` find the host's program, and so use the plugin. `variables` go to both programs.
 */
export function userOf(host, model, newFolder, { onPath = false, variables: more = {} } = {}) {
  const { files, variables, args } = realHosts[host];
  const user = newFolder();
  writeFiles(user, files(model.url));
  const cwd = join(user, "project");
  mkdirSync(join(cwd, ".git"), { recursive: true });
  const programs = join(process.env.HOST_PROGRAMS, "node_modules", ".bin");
  const PATH = [...(onPath ? [programs] : []), dirname(process.execPath), "/usr/bin", "/bin"].join(delimiter);
  const env = { HOME: user, TMPDIR: newFolder(), PATH, ...more };

  return {
    user,
    cwd,
    home: join(user, ".repertoire"),
    repertoire: (...words) => cli([...words, "--json"], { cwd, env }),
    /** Runs the real program with these arguments, and gives what it printed. */
    run: (...words) =>
      new Promise((resolve, reject) => {
        const options = { cwd, env: { ...variables(model.url), ...env }, timeout: 100_000 };
        const done = (error, stdout, stderr) =>
          error ? reject(new Error(`${error.message}\n${stdout}\n${model.rejections}`)) : resolve(stdout + stderr);
        execFile(join(programs, host), words, options, done).stdin.end();
      }),
    /** Runs the real program on one prompt, and gives the requests that the model got. */
    async say(prompt, { resume = false, before = [] } = {}) {
      const first = model.requests.length;
      await this.run(...before, ...args(prompt, resume));
      return model.requests.slice(first);
    },
  };
}
