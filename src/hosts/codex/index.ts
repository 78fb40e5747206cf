import { basename, dirname, join, resolve } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import { resolveTyped } from "../../base/settings/home.js";
import { estimateTokens } from "../../base/tokens.js";
import { fieldsOf, listOf, stringsOf, totalOf } from "../fields.js";
import type { Host } from "../host.js";
import type { HostFiles } from "../host-files.js";

const LISTING_LIMIT = 8_000;
const TOOLS = [
  ...["shell_tool", "unified_exec", "apps", "plugins", "multi_agent"],
  ...["browser_use", "computer_use", "image_generation", "view_image", "goals"],
];

const folder = ({ userHome, variables }: Environment): string =>
  resolve(variables.CODEX_HOME || join(userHome, ".codex"));

export const codex = {
  name: "codex",
  title: "Codex",
  folder,
  projectFolder: ".codex",
  machineFolder: process.platform === "win32" ? undefined : "/etc/codex",
  variables: ["CODEX_HOME"],
  readsSharedFolder: true,
  setUpFiles: [".codex"],
  switchedOff,
  listing: {
    limit: LISTING_LIMIT,
    effect: "Most skills leave its listing, its own too, and $name still works.",
    tokensSaved(skills, { codexListingTokens }) {
      // It may list no descriptions in the first place, so none are counted.
      const listing = skills.map(({ name }) => `- ${name}: (file: r0/${name}/SKILL.md)`).join("\n");
      return estimateTokens(listing.slice(0, LISTING_LIMIT)) - codexListingTokens;
    },
  },
  hooks: {
    events: {
      SessionStart: "start",
      UserPromptSubmit: "prompt",
      PreToolUse: "before-tool",
      PostToolUse: "after-tool",
      Stop: "stop",
      SessionEnd: "end",
    },
    addsContextOn: ["start", "prompt"],
    cap: { limit: 10_000, measure: (text) => Buffer.byteLength(text) },
    invocation: /(?<![\w$])\$([\w:-]+)/g,
  },
  setup: {
    files: (environment) => [
      { path: join(folder(environment), "hooks.json"), hooks: {} },
      {
        path: join(folder(environment), "config.toml"),
        server: { under: [["mcp_servers"]] },
        shrink: { under: "skills", keys: () => ["max_context_tokens"], value: environment.settings.codexListingTokens },
      },
    ],
    nextStep: "Start Codex and trust the new hooks in /hooks. Until then it skips them silently.",
  },
  transcripts: {
    folders: (environment) => ["sessions", "archived_sessions"].map((name) => join(folder(environment), name)),
    format: () => import("./transcript.js"),
  },
  headless: {
    arguments(tools) {
      const common = ["exec", "--json", "--skip-git-repo-check", "--ephemeral", "-c", "features.hooks=false"];
      if (tools === "workspace") return [...common, "--sandbox", "workspace-write", "-"];
      const off = ['web_search="disabled"', ...TOOLS.map((name) => `features.${name}=false`)];
      return [...common, "--sandbox", "read-only", ...off.flatMap((setting) => ["-c", setting]), "-"];
    },
    read(stdout) {
      const events = stdout.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));
      return {
        error: events.find(({ type }) => type === "turn.failed")?.error?.message,
        text: events.findLast(({ item }) => item?.type === "agent_message")?.item.text,
        tokens: totalOf(
          events.map(({ usage }) => usage),
          ["input_tokens", "output_tokens"],
        ),
        refused: events.filter(({ item }) => item?.status === "declined").map(({ item }) => item.command ?? item.type),
      };
    },
  },
} as const satisfies Host;

function switchedOff(environment: Environment, files: HostFiles): string[] {
  const own = folder(environment);
  const rules = [own, join(environment.project, ".codex")]
    .map((top) => fieldsOf(files.read(join(top, "config.toml"), /enabled["']?\s*=\s*false/).skills))
    .flatMap(({ config }) => listOf([config].flat()))
    .filter(({ enabled }) => enabled === false);
  const folders = rules
    .flatMap(({ path }) => stringsOf(path))
    .map((path) => resolveTyped(own, path, environment.variables))
    .map((path) => (/^skill\.md$/i.test(basename(path)) ? dirname(path) : path));
  return [...rules.flatMap(({ name }) => stringsOf(name)), ...folders];
}
