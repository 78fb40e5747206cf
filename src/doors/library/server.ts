import type { Workspace } from "../../workspace/workspace.js";
import type { RunningServer, ServerOptions } from "../http/start-server.js";

export interface ServerApi {
  /** Serves this library's HTTP API, MCP and dashboard. Close the server before the library. */
  serve(options?: ServerOptions): Promise<RunningServer>;
}

export function serverApi(workspace: Workspace): ServerApi {
  return {
    serve: async (options) => (await import("../http/start-server.js")).startServer(workspace, options),
  };
}
