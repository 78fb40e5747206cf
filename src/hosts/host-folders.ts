import { join, resolve } from "node:path";
import type { Environment } from "../base/settings/environment.js";

export type HostFolders = Readonly<Record<"claude" | "codex" | "gemini" | "cursor" | "opencode" | "copilot", string>>;

/** Where each host keeps its user's settings. The folders need not exist. */
export function hostFolders({ userHome, variables }: Pick<Environment, "userHome" | "variables">): HostFolders {
  return {
    claude: resolve(variables.CLAUDE_CONFIG_DIR || join(userHome, ".claude")),
    codex: resolve(variables.CODEX_HOME || join(userHome, ".codex")),
    gemini: resolve(variables.GEMINI_CLI_HOME || userHome, ".gemini"),
    cursor: join(userHome, ".cursor"),
    opencode: resolve(variables.XDG_CONFIG_HOME || join(userHome, ".config"), "opencode"),
    copilot: resolve(variables.COPILOT_HOME || join(userHome, ".copilot")),
  };
}
