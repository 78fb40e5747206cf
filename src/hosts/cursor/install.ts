import { join } from "node:path";
import type { Setup } from "../setup.js";
import { cursor } from "./index.js";

export const cursorSetup = {
  host: cursor,
  files: (environment) => [
    {
      path: join(cursor.folder(environment), "hooks.json"),
      hooks: { entry: (command, timeout) => ({ command, timeout }), required: { version: 1 } },
    },
    { path: join(cursor.folder(environment), "mcp.json"), server: { under: [["mcpServers"]] } },
  ],
  nextStep: "Restart Cursor.",
} as const satisfies Setup;
