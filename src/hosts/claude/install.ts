import { join, resolve } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import { estimateTokens } from "../../base/tokens.js";
import { fieldsOf, stringOf } from "../fields.js";
import { type HostPlugin, type ListedSkill, OUR_NAME, PLUGIN_ID, type Setup, STAND_IN_TOKENS } from "../setup.js";
import { messages } from "../setup-messages.js";
import { claude } from "./index.js";

// biome-ignore lint/suspicious/noTemplateCurlyInString: the host expands it
const START = "${CLAUDE_PLUGIN_ROOT}/start.cjs";

const settingsFile = (environment: Environment): string => join(claude.folder(environment), "settings.json");

/** `skillOverrides` has no effect on a plugin's skills, and the user's settings are no place for a project's. */
const usersOwn = (skills: readonly ListedSkill[]): ListedSkill[] => skills.filter(({ scope }) => scope === "user");

const namesIn = (skills: readonly ListedSkill[]): string => skills.map(({ name }) => `- ${name}`).join("\n");

/** What the skills that come with Claude Code take of its listing. */
const BUNDLED_CHARACTERS = 6_500;

/** It lists every name, and descriptions while there is room. */
function descriptionTokens(skills: readonly ListedSkill[]): number {
  const room = Math.max(0, claude.listing.limit - BUNDLED_CHARACTERS - namesIn(skills).length);
  const descriptions = skills.map(({ description }) => description).join("\n");
  return estimateTokens(descriptions.slice(0, room));
}

const plugin: HostPlugin = {
  since: "2.1.290",
  files: ({ about, hooks, hookWords, server }) => ({
    ".claude-plugin/marketplace.json": {
      name: OUR_NAME,
      description: about.description,
      owner: { name: "Repertoire" },
      plugins: [{ name: OUR_NAME, source: "./plugin" }],
    },
    "plugin/.claude-plugin/plugin.json": {
      ...about,
      author: { name: "Repertoire" },
      license: "MIT",
      mcpServers: { [OUR_NAME]: server },
    },
    "plugin/hooks/hooks.json": { modules: ["./register.js"], hooks },
    "plugin/hooks/launch.js": hookWords
      ? `export const hookCommand = () => ${JSON.stringify(hookWords)};\n`
      : `export const hookCommand = (root) => ["node", \`\${root}/start.cjs\`, "claude", "hook"];\n`,
  }),
  shipped: () => ({ hook: `node "${START}" claude hook`, server: { command: "node", args: [START, "claude", "mcp"] } }),
  listing: {
    effect: () => messages.offersInstead(),
    tokens: (skills) => ({ out: estimateTokens(namesIn(skills)) + descriptionTokens(skills), in: STAND_IN_TOKENS }),
  },
  add: (folder) => [
    ["plugin", "marketplace", "add", folder],
    ["plugin", "install", PLUGIN_ID],
  ],
  update: [["plugin", "update", PLUGIN_ID]],
  remove: [["plugin", "marketplace", "remove", OUR_NAME]],
  installed(environment, files) {
    const { enabledPlugins, extraKnownMarketplaces } = files.read(settingsFile(environment));
    const enabled = fieldsOf(enabledPlugins)[PLUGIN_ID] as boolean | undefined;
    const { path, url, repo } = fieldsOf(fieldsOf(fieldsOf(extraKnownMarketplaces)[OUR_NAME]).source);
    const source = stringOf(path ?? url ?? repo);
    return source || enabled !== undefined ? { source, enabled } : undefined;
  },
};

export const claudeSetup = {
  host: claude,
  files: (environment) => [
    {
      path: settingsFile(environment),
      hooks: { allOff: ({ disableAllHooks }) => disableAllHooks === true },
      shrink: {
        under: "skillOverrides",
        keys: (skills) => usersOwn(skills).map(({ name }) => name),
        value: "name-only",
      },
      plugin: (path) => [
        { under: "extraKnownMarketplaces", key: OUR_NAME, value: { source: { source: "directory", path } } },
        { under: "enabledPlugins", key: PLUGIN_ID, value: true },
      ],
    },
    {
      path: resolve(environment.variables.CLAUDE_CONFIG_DIR || environment.userHome, ".claude.json"),
      server: { under: [["mcpServers"]] },
    },
  ],
  listing: {
    effect: () => messages.namesOnly(),
    tokens: (skills) => ({ out: descriptionTokens(usersOwn(skills)), in: 0 }),
  },
  plugin,
  nextStep: () => messages.newSession(),
} as const satisfies Setup;
