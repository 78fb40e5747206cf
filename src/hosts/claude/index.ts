import { existsSync } from "node:fs";
import { join, resolve } from "node:path";
import { isInside } from "../../base/paths.js";
import type { Environment } from "../../base/settings/environment.js";
import { type Fields, fieldsOf, listOf, stringOf, stringsOf, totalOf } from "../fields.js";
import type { EventKind } from "../hook-events.js";
import type { Host, Plugin } from "../host.js";
import type { HostFiles } from "../host-files.js";
import type { SkillRoot } from "../skill-root.js";
import { namesMatching } from "../wildcards.js";

/** The events that our plugin's module (plugin/hooks/register.js) raises itself. */
const MODULE_EVENTS = new Map<string, EventKind>([
  ["SkillListing", "listing"],
  ["SkillSearch", "search"],
]);

/** Where an organisation puts settings and skills. */
const MANAGED_FOLDERS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: "/Library/Application Support/ClaudeCode",
  win32: "C:\\Program Files\\ClaudeCode",
};
const MANAGED_FOLDER = MANAGED_FOLDERS[process.platform] ?? "/etc/claude-code";

const folder = ({ userHome, variables }: Pick<Environment, "userHome" | "variables">): string =>
  resolve(variables.CLAUDE_CONFIG_DIR || join(userHome, ".claude"));

export const claude = {
  name: "claude",
  title: "Claude Code",
  folder,
  projectFolder: ".claude",
  instructionsFile: "CLAUDE.md",
  machineFolder: join(MANAGED_FOLDER, ".claude"),
  variables: ["CLAUDE_CONFIG_DIR", "CLAUDE_CODE_PLUGIN_CACHE_DIR"],
  readsSharedFolder: false,
  setUpFiles: [".claude", ".mcp.json"],
  plugins,
  switchedOff,
  skipsSubfolders: true,
  skillTool: {
    name: "Skill",
    inputs: ["skill", "command"],
    nameOf: ({ name, folder, plugin }) => (plugin ? `${plugin}:${name.replace(/.*:/, "")}` : folder),
    isOff: (environment, files) => deniedSkills(environment, files).includes("*"),
    outlastsCompaction: true,
  },
  defersTools: true,
  listing: {
    limit: 30_000,
    isShrunk: (environment, files) =>
      Object.values(mergedSetting(environment, files, "skillOverrides")).includes("name-only"),
    entry: /^- (\S+?)(?:: (.*(?:\n(?!- ).+)*))?$\n?/gm,
  },
  hooks: {
    events: {
      SessionStart: "start",
      UserPromptSubmit: "prompt",
      PreToolUse: "before-tool",
      PostToolUse: "after-tool",
      Stop: "stop",
      SessionEnd: "end",
      PostToolUseFailure: "tool-failed",
    },
    addsContextOn: ["start", "prompt"],
    cap: { limit: 10_000, measure: (text) => text.length },
    invocation: /^\s*\/([^\s/]+)(?!\S)/g,
    answerSign: '"type":"assistant"',
    read: ({ repertoire_module, listing }, { name, kind }) =>
      repertoire_module === true
        ? { viaModule: true, kind: MODULE_EVENTS.get(name) ?? kind, listing: stringOf(listing) }
        : {},
  },
  transcripts: {
    folders: (environment) => [join(folder(environment), "projects")],
    format: () => import("./transcript.js"),
  },
  headless: {
    arguments: () => [
      ...["-p", "--output-format", "json", "--no-session-persistence"],
      ...["--strict-mcp-config", "--disable-slash-commands"],
    ],
    withoutTools: () => [
      ...["--tools", "", "--system-prompt", "Answer the question."],
      ...["--settings", '{"disableAllHooks":true}'],
    ],
    overhead: 500,
    sandbox: () => import("./sandbox.js"),
    read(stdout) {
      // With `verbose` it prints every message, the result last.
      const messages = [JSON.parse(stdout)].flat();
      const { result, is_error, subtype, errors, modelUsage, permission_denials } = messages.at(-1);
      if (is_error) return { error: result ?? errors?.[0] ?? subtype };
      const counts = ["inputTokens", "outputTokens", "cacheReadInputTokens", "cacheCreationInputTokens"];
      return {
        text: result,
        commands: messages
          .flatMap(({ message }) => listOf(message?.content))
          .flatMap(({ input }) => stringsOf(fieldsOf(input).command)),
        tokens: totalOf(Object.values(fieldsOf(modelUsage)), counts),
        refused: listOf(permission_denials).map((call) =>
          stringOf(fieldsOf(call.tool_input).command ?? call.tool_name),
        ),
      };
    },
  },
} as const satisfies Host;

/** One map of the settings in each file that may hold it: the user's, the project's, the local and the managed one. */
function layersOf(environment: Environment, files: HostFiles, name: string): Fields[] {
  const paths = [
    join(folder(environment), "settings.json"),
    ...[environment.project, environment.cwd].flatMap((top) =>
      ["settings.json", "settings.local.json"].map((file) => join(top, ".claude", file)),
    ),
    join(MANAGED_FOLDER, "managed-settings.json"),
  ];
  return paths.map((path) => fieldsOf(files.read(path)[name]));
}

const mergedSetting = (environment: Environment, files: HostFiles, name: string): Fields =>
  Object.assign({}, ...layersOf(environment, files, name));

function switchedOff(environment: Environment, files: HostFiles, roots: readonly SkillRoot[]): string[] {
  // `name-only` only shortens the listing.
  const hidden = Object.entries(mergedSetting(environment, files, "skillOverrides"))
    .filter(([, mode]) => mode === "off" || mode === "user-invocable-only")
    .map(([name]) => name);
  // Denying everything turns off the tool; it says nothing about any one skill.
  const denied = deniedSkills(environment, files).filter((pattern) => pattern !== "*");
  return [...hidden, ...namesMatching(denied, files, roots)];
}

/** The patterns of rules such as `Skill(deploy)`, `Skill(deploy *)` and `Skill(plugin:*)`. Every file's rules count. */
function deniedSkills(environment: Environment, files: HostFiles): string[] {
  const rules = layersOf(environment, files, "permissions").flatMap(({ deny }) => stringsOf(deny));
  return rules.flatMap((rule) => {
    const [isForSkills, pattern = "*"] = /^Skill(?:\(\/?([^\s)]+)(?: \*)?\))?$/.exec(rule.trim()) ?? [];
    return isForSkills ? [pattern, pattern.replace(/:\*$/, "")] : [];
  });
}

function plugins(environment: Environment, files: HostFiles): Plugin[] {
  const enabled = Object.entries(mergedSetting(environment, files, "enabledPlugins")).filter(([, on]) => on);
  const cache = environment.variables.CLAUDE_CODE_PLUGIN_CACHE_DIR || join(folder(environment), "plugins");
  return enabled.flatMap(([id]) => {
    const installed = fieldsOf(files.read(join(cache, "installed_plugins.json")).plugins);
    const installs = listOf([installed[id]].flat());
    const install =
      installs.find(({ projectPath }) => typeof projectPath === "string" && isInside(projectPath, environment.cwd)) ??
      installs.find(({ projectPath }) => projectPath === undefined);
    if (typeof install?.installPath !== "string") return [];
    const paths = skillFoldersOf(resolve(cache, install.installPath), fieldsOf(install.entryDeclarations), files);
    return paths.map((path) => ({ path, plugin: id.split("@")[0]! }));
  });
}

function skillFoldersOf(top: string, marketplaceEntry: Fields, files: HostFiles): string[] {
  const manifest = files.read(join(top, ".claude-plugin", "plugin.json"), /"skills"/);
  const listed = stringsOf(marketplaceEntry.skills);
  const declared = [...listed, ...stringsOf(manifest.skills)];
  // Plugins that share their marketplace's top folder each get only the skills that their entry lists.
  const sharesFolder = listed.length > 0 && /^\.\/?$/.test(String(marketplaceEntry.relativeSource));
  const isOneSkill = declared.length === 0 && !existsSync(join(top, "skills")) && existsSync(join(top, "SKILL.md"));
  const usual = sharesFolder ? [] : [isOneSkill ? "." : "skills"];
  return [...usual, ...declared].map((path) => resolve(top, path)).filter((path) => isInside(top, path));
}
