import { join } from "node:path";
import { estimateTokens } from "../../base/tokens.js";
import type { Setup } from "../setup.js";
import { codex } from "./index.js";

export const codexSetup = {
  host: codex,
  files: (environment) => [
    { path: join(codex.folder(environment), "hooks.json"), hooks: {} },
    {
      path: join(codex.folder(environment), "config.toml"),
      server: { under: [["mcp_servers"]] },
      shrink: { under: "skills", keys: () => ["max_context_tokens"], value: environment.settings.codexListingTokens },
    },
  ],
  nextStep: "Start Codex and trust the new hooks in /hooks. Until then it skips them silently.",
  listing: {
    effect: "Most skills leave its listing, its own too, and $name still works.",
    tokensSaved(skills, { codexListingTokens }) {
      // It may list no descriptions in the first place, so none are counted.
      const listing = skills.map(({ name }) => `- ${name}: (file: r0/${name}/SKILL.md)`).join("\n");
      return estimateTokens(listing.slice(0, codex.listing.limit)) - codexListingTokens;
    },
  },
} as const satisfies Setup;
