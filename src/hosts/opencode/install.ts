import { existsSync } from "node:fs";
import { join } from "node:path";
import type { SettingsFile, Setup } from "../setup.js";
import { opencode, SETTINGS_FILES } from "./index.js";

export const opencodeSetup = {
  host: opencode,
  files(environment) {
    const paths = SETTINGS_FILES.map((name) => join(opencode.folder(environment), name));
    const server: SettingsFile["server"] = {
      // Version 2 keeps servers one level down, and still reads those of version 1.
      under: [["mcp"], ["mcp", "servers"]],
      entry: (command, args) => ({ type: "local", command: [command, ...args] }),
    };
    return [{ path: paths.findLast((path) => existsSync(path)) ?? paths[0]!, server }];
  },
  nextStep: "Start a new session. Skills arrive when its model calls find_skills.",
} as const satisfies Setup;
