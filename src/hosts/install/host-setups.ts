import { existsSync } from "node:fs";
import { join } from "node:path";
import { onPath } from "../../base/processes.js";
import type { Environment } from "../../base/settings/environment.js";
import { hostFolders } from "../host-folders.js";
import { LISTING_LIMITS } from "../listing-limits.js";
import { type ConfigFile, codexConfig, jsonFile } from "./config-files.js";
import type { HostName } from "./host-names.js";

export interface HostSetup {
  readonly host: HostName;
  readonly title: string;
  /** The user's settings folder. */
  readonly folder: string;
  readonly files: readonly ConfigFile[];
  /** How the host's own listing of skills can shrink, where it can. */
  readonly listing?: {
    /** The most characters that the host gives it, when it does not know the model's window. */
    readonly limit: number;
    readonly effect: string;
  };
  /** What the user still has to do. */
  readonly nextStep: string;
}

const stdioServer = {
  under: [["mcpServers"]],
  entry: (command: string, args: string[]): Record<string, unknown> => ({ command, args }),
};

export function hostSetups(environment: Environment): HostSetup[] {
  const { userHome, variables } = environment;
  const { claude, codex, gemini, cursor, opencode } = hostFolders(environment);
  const opencodeFile = join(
    opencode,
    existsSync(join(opencode, "opencode.jsonc")) ? "opencode.jsonc" : "opencode.json",
  );
  return [
    {
      host: "claude",
      title: "Claude Code",
      folder: claude,
      files: [
        jsonFile(join(claude, "settings.json"), {
          hooks: "claude",
          shrink: { under: "skillOverrides", keys: (skills) => skills, value: "name-only" },
        }),
        jsonFile(join(variables.CLAUDE_CONFIG_DIR ? claude : userHome, ".claude.json"), { server: stdioServer }),
      ],
      listing: { limit: LISTING_LIMITS.claude, effect: "Your skills are listed by name alone, and /name still works." },
      nextStep: "Start a new session.",
    },
    {
      host: "codex",
      title: "Codex",
      folder: codex,
      files: [jsonFile(join(codex, "hooks.json"), { hooks: "codex" }), codexConfig(join(codex, "config.toml"))],
      listing: {
        limit: LISTING_LIMITS.codex,
        effect: "Most skills leave its listing, its own too, and $name still works.",
      },
      nextStep: "Start Codex and trust the new hooks in /hooks. Until then it skips them silently.",
    },
    {
      host: "gemini",
      title: "Gemini CLI",
      folder: gemini,
      files: [
        jsonFile(join(gemini, "settings.json"), {
          hooks: "gemini",
          server: stdioServer,
          shrink: { under: "skills", keys: () => ["enabled"], value: false },
        }),
      ],
      listing: {
        limit: Number.POSITIVE_INFINITY,
        effect: "Its own skill support goes off, and its built-in skills with it.",
      },
      nextStep: "Start a new session.",
    },
    {
      host: "cursor",
      title: "Cursor",
      folder: cursor,
      files: [
        jsonFile(join(cursor, "hooks.json"), { hooks: "cursor" }),
        jsonFile(join(cursor, "mcp.json"), { server: stdioServer }),
      ],
      nextStep: "Restart Cursor.",
    },
    {
      host: "opencode",
      title: "OpenCode",
      folder: opencode,
      files: [
        jsonFile(opencodeFile, {
          // OpenCode 2 keeps servers one level down, and still reads those of OpenCode 1.
          server: {
            under: [["mcp"], ["mcp", "servers"]],
            entry: (command, args) => ({ type: "local", command: [command, ...args] }),
          },
        }),
      ],
      nextStep: "Start a new session. Skills arrive when its model calls find_skills.",
    },
  ];
}

export function isPresent({ host, folder }: HostSetup, { variables }: Environment): boolean {
  return existsSync(folder) || onPath(host, variables).length > 0;
}
