import { join } from "node:path";
import { fieldsOf, stringOf, stringsOf } from "../fields.js";
import { type HostPlugin, OUR_NAME, type Setup } from "../setup.js";
import { messages } from "../setup-messages.js";
import { gemini } from "./index.js";

// biome-ignore lint/suspicious/noTemplateCurlyInString: the host expands it
const START = "${extensionPath}/plugin/start.cjs";

const plugin: HostPlugin = {
  since: "0.72.0",
  // It looks for these only at the top of a repository.
  files: ({ about, hooks, server }) => ({
    "gemini-extension.json": { ...about, mcpServers: { [OUR_NAME]: server } },
    "hooks/hooks.json": { hooks },
  }),
  shipped: () => ({ hook: `node "${START}" gemini hook`, server: { command: "node", args: [START, "gemini", "mcp"] } }),
  add: (folder) => [["extensions", "link", folder, "--consent"]],
  update: [],
  remove: [["extensions", "uninstall", OUR_NAME]],
  // It would ask whether to trust the folder that `install` has just written.
  variables: { GEMINI_CLI_TRUST_WORKSPACE: "true" },
  installed(environment, files) {
    const extensions = join(gemini.folder(environment), "extensions");
    const { source } = files.read(join(extensions, OUR_NAME, ".gemini-extension-install.json"));
    const { overrides } = fieldsOf(files.read(join(extensions, "extension-enablement.json"))[OUR_NAME]);
    const rules = stringsOf(overrides);
    const enabled = rules.length === 0 || rules.some((rule) => !rule.startsWith("!"));
    return source ? { source: stringOf(source), enabled } : undefined;
  },
};

// No `listing`: each of its switches also takes skills away from `activate_skill`.
export const geminiSetup = {
  host: gemini,
  files: (environment) => [
    {
      path: join(gemini.folder(environment), "settings.json"),
      hooks: { allOff: ({ hooksConfig }) => fieldsOf(hooksConfig).enabled === false },
      server: { under: [["mcpServers"]] },
      shrink: { under: "skills", value: false },
    },
  ],
  hookEntry: (command, seconds, kind) => ({
    // It announces an automatic compression before every model call, whether or not one follows.
    matcher: kind === "compacting" ? "manual" : undefined,
    hooks: [{ type: "command", command, timeout: seconds * 1_000 }],
  }),
  mustAnswer: true,
  plugin,
  nextStep: () => messages.newSession(),
} as const satisfies Setup;
