import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import { resolveTyped } from "../../base/settings/home.js";
import { type Fields, fieldsOf, listOf, stringsOf, totalOf } from "../fields.js";
import type { Host, Plugin } from "../host.js";
import type { HostFiles } from "../host-files.js";
import { isManifestFolder } from "../skill-root.js";

const SHELL_TOOLS = ["shell_tool", "unified_exec", "view_image"];
/** These work outside the sandbox. */
const OTHER_FEATURES = [
  ...["hooks", "apps", "plugins", "multi_agent"],
  ...["browser_use", "computer_use", "image_generation", "goals", "memories"],
];
/** A refused call leaves no event, only this line in the log. */
const REFUSAL = /tools::router: error=(.*(?:reject|blocked by policy).*)/gi;

const without = (features: readonly string[]): string[] => features.flatMap((name) => ["-c", `features.${name}=false`]);

const folder = ({ userHome, variables }: Pick<Environment, "userHome" | "variables">): string =>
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
  plugins,
  switchedOff,
  listing: { limit: 8_000 },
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

const serversIn = (own: string, files: HostFiles): string[] =>
  Object.keys(fieldsOf(files.read(join(own, "config.toml")).mcp_servers));

/** One table of the user's settings, then of the project's. */
function layersOf(environment: Environment, files: HostFiles, name: "skills" | "plugins"): Fields[] {
  const tops = [folder(environment), join(environment.project, ".codex")];
  return tops.map((top) => fieldsOf(files.read(join(top, "config.toml"), /skills|plugins/)[name]));
}

function plugins(environment: Environment, files: HostFiles): Plugin[] {
  const known = Object.entries(Object.assign({}, ...layersOf(environment, files, "plugins")));
  return known.flatMap(([id, settings]) => {
    const [, plugin, marketplace] = /^([\w-][\w.-]*)@([\w-][\w.-]*)$/.exec(id) ?? [];
    if (!plugin || fieldsOf(settings).enabled === false) return [];
    const cache = join(folder(environment), "plugins", "cache", marketplace!, plugin);
    const version = files.namesIn(cache).sort(byVersion).at(-1);
    if (!version) return [];
    const top = join(cache, version);
    // Failing its own manifest, it reads another host's.
    const manifests = files.namesIn(top).filter(isManifestFolder);
    const manifest = manifests.find((name) => name === ".codex-plugin") ?? manifests[0];
    const declared = manifest && files.read(join(top, manifest, "plugin.json"), /"skills"/).skills;
    const paths = stringsOf(declared ?? "skills").map((path) => resolve(top, path));
    return paths.filter((path) => isInside(top, path)).map((path) => ({ path, plugin }));
  });
}

/** The one that Codex uses comes last: `local`, or else the highest. */
const byVersion = (one: string, other: string): number =>
  Number(one === "local") - Number(other === "local") || one.localeCompare(other, "en", { numeric: true });

function switchedOff(environment: Environment, files: HostFiles): string[] {
  const own = folder(environment);
  const rules = layersOf(environment, files, "skills")
    .flatMap(({ config }) => listOf([config].flat()))
    .filter(({ enabled }) => enabled === false);
  const folders = rules
    .flatMap(({ path }) => stringsOf(path))
    .map((path) => resolveTyped(own, path, environment.variables))
    .map((path) => (/^skill\.md$/i.test(basename(path)) ? dirname(path) : path));
  return [...rules.flatMap(({ name }) => stringsOf(name)), ...folders];
}
