import { existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { SettingsFile, Setup } from "../setup.js";
import { messages } from "../setup-messages.js";
import { opencode, SETTINGS_FILES } from "./index.js";

export const opencodeSetup = {
  host: opencode,
  files(environment) {
    const folder = opencode.folder(environment);
    const paths = SETTINGS_FILES.map((name) => join(folder, name));
    const server: SettingsFile["server"] = {
      // Version 2 keeps servers one level down, and still reads those of version 1.
      under: [["mcp"], ["mcp", "servers"]],
      entry: (command, args) => ({ type: "local", command: [command, ...args] }),
    };
    return [
      { path: paths.findLast((path) => existsSync(path)) ?? paths[0]!, server },
      { path: join(folder, "plugins", "repertoire.js"), module: pluginCode },
    ];
  },
  nextStep: () => messages.restart({ host: opencode.title }),
} as const satisfies Setup;

function pluginCode(hook: readonly string[], dist: string): string {
  return `import { pluginFor } from ${JSON.stringify(pathToFileURL(join(dist, "opencode.js")).href)};

export default pluginFor(${JSON.stringify(hook)});
`;
}
