import { join } from "node:path";
import type { Setup } from "../setup.js";
import { messages } from "../setup-messages.js";
import { cursor } from "./index.js";

export const cursorSetup = {
  host: cursor,
  files: (environment) => [
    { path: join(cursor.folder(environment), "hooks.json"), hooks: { required: { version: 1 } } },
    { path: join(cursor.folder(environment), "mcp.json"), server: { under: [["mcpServers"]] } },
  ],
  hookEntry: (command, timeout) => ({ command, timeout }),
  nextStep: () => messages.restart({ host: cursor.title }),
} as const satisfies Setup;
