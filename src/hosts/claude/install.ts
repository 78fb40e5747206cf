import { join, resolve } from "node:path";
import { estimateTokens } from "../../base/tokens.js";
import type { Setup } from "../setup.js";
import { claude } from "./index.js";

export const claudeSetup = {
  host: claude,
  files: (environment) => [
    {
      path: join(claude.folder(environment), "settings.json"),
      hooks: { allOff: ({ disableAllHooks }) => disableAllHooks === true },
      shrink: { under: "skillOverrides", keys: (skills) => skills, value: "name-only" },
    },
    {
      path: resolve(environment.variables.CLAUDE_CONFIG_DIR || environment.userHome, ".claude.json"),
      server: { under: [["mcpServers"]] },
    },
  ],
  nextStep: "Start a new session.",
  listing: {
    effect: "Your skills are listed by name alone, and /name still works.",
    tokensSaved(skills) {
      const room = claude.listing.limit - skills.map(({ name }) => name).join("\n- ").length;
      const descriptions = skills.map(({ description }) => description).join("\n");
      return estimateTokens(descriptions.slice(0, Math.max(0, room)));
    },
  },
} as const satisfies Setup;
