import { PassThrough } from "node:stream";
import { StdioServerTransport, serveStdio } from "@modelcontextprotocol/server/stdio";
import type { Workspace } from "../../workspace/workspace.js";
import { createMcpServer } from "./create-server.js";

const LAST_CALLS_MS = 30_000;

/** Serves until the host closes standard input, or sends a signal. */
export async function serveMcpOnStdio(workspace: Workspace): Promise<void> {
  // The transport would drop the calls under way as soon as its input ended.
  const input = process.stdin.pipe(new PassThrough(), { end: false });
  const server = serveStdio(() => createMcpServer(workspace), {
    transport: new StdioServerTransport(input),
    onerror: ({ message }) => workspace.notice(message),
  });
  await new Promise((resolve) => {
    for (const event of ["beforeExit", "SIGINT", "SIGTERM"]) process.once(event, resolve);
    process.stdin.once("end", () => setTimeout(resolve, LAST_CALLS_MS).unref());
  });
  await server.close();
  process.stdin.destroy();
}
