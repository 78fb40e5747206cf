import { join } from "node:path";
import type { Environment } from "../../base/settings/environment.js";
import { estimateTokens } from "../../base/tokens.js";
import { fieldsOf, stringOf } from "../fields.js";
import type { EventKind } from "../hook-events.js";
import { type HostPlugin, OUR_NAME, PLUGIN_ID, type Setup, STAND_IN_TOKENS } from "../setup.js";
import { messages } from "../setup-messages.js";
import { codex } from "./index.js";

const configFile = (environment: Environment): string => join(codex.folder(environment), "config.toml");

const plugin: HostPlugin = {
  since: "0.177.0",
  files: ({ about, hooks, server }) => ({
    ".agents/plugins/marketplace.json": {
      name: OUR_NAME,
      plugins: [{ name: OUR_NAME, source: { source: "local", path: "./plugin" } }],
    },
    "plugin/.codex-plugin/plugin.json": { ...about, hooks: "./hooks/codex.json", mcpServers: { [OUR_NAME]: server } },
    "plugin/hooks/codex.json": { hooks },
  }),
  shipped(version) {
    // It expands no variable for a server, and one that starts in the plugin's folder would not know the project.
    const own = "process.env.CODEX_HOME || path.join(os.homedir(), '.codex')";
    const start = `require(path.resolve(${own}, 'plugins/cache/${OUR_NAME}/${OUR_NAME}/${version}/start.cjs'))`;
    return {
      hook: `node "\${PLUGIN_ROOT}/start.cjs" codex hook`,
      server: {
        command: "node",
        args: ["-e", start, "start", "codex", "mcp"],
        env_vars: ["CODEX_HOME", "REPERTOIRE_HOME"],
      },
    };
  },
  hookEntry(command, timeout, kind) {
    const addsContext = (codex.hooks.addsContextOn as readonly EventKind[]).includes(kind);
    return { hooks: [{ type: "command", command, timeout, additionalContextLimit: addsContext ? 0 : undefined }] };
  },
  add: (folder) => [
    ["plugin", "marketplace", "add", folder],
    ["plugin", "add", PLUGIN_ID],
  ],
  update: [["plugin", "add", PLUGIN_ID]],
  remove: [
    ["plugin", "remove", PLUGIN_ID],
    ["plugin", "marketplace", "remove", OUR_NAME],
  ],
  installed(environment, files) {
    const { plugins, marketplaces } = files.read(configFile(environment));
    const entry = fieldsOf(plugins)[PLUGIN_ID];
    const source = stringOf(fieldsOf(fieldsOf(marketplaces)[OUR_NAME]).source);
    return source || entry ? { source, enabled: entry ? fieldsOf(entry).enabled !== false : undefined } : undefined;
  },
};

export const codexSetup = {
  host: codex,
  files: (environment) => [
    { path: join(codex.folder(environment), "hooks.json"), hooks: {} },
    {
      path: configFile(environment),
      server: { under: [["mcp_servers"]] },
      // A small `max_context_tokens` would make it warn on every run.
      shrink: { under: "skills", keys: () => ["include_instructions"], value: false },
      plugin: (source) => [
        { under: "marketplaces", key: OUR_NAME, value: { source_type: "local", source } },
        { under: "plugins", key: PLUGIN_ID, value: { enabled: true } },
      ],
    },
  ],
  listing: {
    effect: () => messages.unlisted(),
    tokens(skills) {
      // By default it lists no descriptions.
      const listing = skills.map(({ name }) => `- ${name}: (file: r0/${name}/SKILL.md)`).join("\n");
      return { out: estimateTokens(listing.slice(0, codex.listing.limit)), in: STAND_IN_TOKENS };
    },
  },
  plugin,
  nextStep: (replaced) => (replaced ? messages.trustHooksForSkills : messages.trustHooks)({ host: codex.title }),
} as const satisfies Setup;
