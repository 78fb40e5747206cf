import type { ServerResponse } from "node:http";
import { createMcpHandler } from "@modelcontextprotocol/server";
import type { Workspace } from "../../workspace/workspace.js";
import { createMcpServer } from "../mcp/create-server.js";
import type { Caller } from "./callers.js";

/** MCP of both protocol generations, with a fresh server for each request that acts in its caller's name. */
export class McpEndpoint {
  readonly #handler = createMcpHandler(({ authInfo }) => createMcpServer(authInfo!.extra!.workspace as Workspace));
  readonly #listeners = new Set<ServerResponse>();

  answer({ token, workspace }: Caller, request: Request, outgoing: ServerResponse, body: unknown): Promise<Response> {
    if (request.headers.get("mcp-method") === "subscriptions/listen") {
      this.#listeners.add(outgoing.once("close", () => this.#listeners.delete(outgoing)));
    }
    const authInfo = { token: token.id, clientId: token.name, scopes: [token.role], extra: { workspace } };
    return this.#handler.fetch(request, { authInfo, parsedBody: body });
  }

  /** A subscription never ends by itself, so a stopping server must not wait for one. */
  closeSubscriptions(): void {
    for (const outgoing of this.#listeners) outgoing.destroy();
  }

  close(): Promise<void> {
    return this.#handler.close();
  }
}
