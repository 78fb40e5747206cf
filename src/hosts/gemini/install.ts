import { join } from "node:path";
import { estimateTokens } from "../../base/tokens.js";
import { fieldsOf } from "../fields.js";
import type { Setup } from "../setup.js";
import { gemini } from "./index.js";

export const geminiSetup = {
  host: gemini,
  files: (environment) => [
    {
      path: join(gemini.folder(environment), "settings.json"),
      hooks: {
        entry: (command, seconds, kind) => ({
          // It announces an automatic compression before every model call, whether or not one follows.
          matcher: kind === "compacting" ? "manual" : undefined,
          hooks: [{ type: "command", command, timeout: seconds * 1_000 }],
        }),
        mustAnswer: true,
        allOff: ({ hooksConfig }) => fieldsOf(hooksConfig).enabled === false,
      },
      server: { under: [["mcpServers"]] },
      shrink: { under: "skills", keys: () => ["enabled"], value: false },
    },
  ],
  nextStep: "Start a new session.",
  listing: {
    effect: "Its own skill support goes off, and its built-in skills with it.",
    tokensSaved(skills) {
      const entries = skills.map(
        ({ name, description, file }) =>
          `<skill><name>${name}</name><description>${description}</description><location>${file}</location></skill>`,
      );
      return estimateTokens(entries.join("\n"));
    },
  },
} as const satisfies Setup;
