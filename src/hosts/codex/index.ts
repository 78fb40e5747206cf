import { join } from "node:path";
import { stringsOf, totalOf } from "../fields.js";
import type { Host } from "../host.js";
import { folder, isListingOff, plugins, serversIn, switchedOff } from "./settings.js";

const SHELL_TOOLS = ["shell_tool", "unified_exec", "view_image"];
/** These work outside the sandbox. */
const OTHER_FEATURES = [
  ...["hooks", "apps", "plugins", "multi_agent"],
  ...["browser_use", "computer_use", "image_generation", "goals", "memories"],
];
/** A refused call leaves no event, only this line in the log. */
const REFUSAL = /tools::router: error=(.*(?:reject|blocked by policy).*)/gi;

const without = (features: readonly string[]): string[] => features.flatMap((name) => ["-c", `features.${name}=false`]);

export const codex = {
  name: "codex",
  title: "Codex",
  folder,
  projectFolder: ".codex",
  machineFolder: process.platform === "win32" ? undefined : "/etc/codex",
  variables: ["CODEX_HOME"],
  readsSharedFolder: true,
  // With its current models, which run in code mode.
  defersTools: true,
  setUpFiles: [".codex"],
  plugins,
  switchedOff,
  listing: { limit: 40_000, isShrunk: isListingOff, whenOff: () => import("./own-skills.js") },
  hooks: {
    events: {
      SessionStart: "start",
      SubagentStart: "subagent",
      UserPromptSubmit: "prompt",
      PreToolUse: "before-tool",
      PostToolUse: "after-tool",
      Stop: "stop",
      SessionEnd: "end",
    },
    addsContextOn: ["start", "prompt"],
    cap: { limit: 10_000, measure: (text) => Buffer.byteLength(text), liftedByPlugin: true },
    invocation: /(?<![\w$])\$([\w:-]+)/g,
    hidesFailures: true,
  },
  transcripts: {
    folders: (environment) => ["sessions", "archived_sessions"].map((name) => join(folder(environment), name)),
    format: () => import("./transcript.js"),
  },
  headless: {
    arguments: (own, files) => [
      ...["exec", "--json", "--skip-git-repo-check", "--ephemeral", ...without(OTHER_FEATURES)],
      ...["-c", 'web_search="disabled"', "-c", "skills.include_instructions=false", "-c", "notify=[]"],
      ...["-c", "agents.enabled=false"],
      ...["-c", `mcp_servers={${serversIn(own, files).map((name) => `${JSON.stringify(name)}={enabled=false}`)}}`],
    ],
    withoutTools: () => ["--sandbox", "read-only", ...without(SHELL_TOOLS)],
    sandbox: () => import("./sandbox.js"),
    read(stdout, stderr) {
      const events = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
      return {
        error: events.find(({ type }) => type === "turn.failed")?.error?.message,
        text: events.findLast(({ item }) => item?.type === "agent_message")?.item.text,
        tokens: totalOf(
          events.map(({ usage }) => usage),
          ["input_tokens", "output_tokens"],
        ),
        commands: events.flatMap(({ type, item }) => (type === "item.completed" ? stringsOf(item.command) : [])),
        refused: [...stderr.matchAll(REFUSAL)].map(([, why]) => why!),
      };
    },
  },
} as const satisfies Host;
