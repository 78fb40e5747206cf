import { once } from "node:events";
import { createServer, type Server } from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { hostname } from "node:os";
import { getRequestListener } from "@hono/node-server";
import { codeOf, failed, messageOf } from "../../base/errors.js";
import { finishChanges } from "../../library/changes.js";
import { sharesLibrary } from "../../library/team/membership.js";
import { dropServerTokens, issueToken } from "../../team/tokens.js";
import type { Workspace } from "../../workspace/workspace.js";
import { createApp } from "./app.js";
import { Callers } from "./callers.js";
import { isLoopback, siteCheck } from "./check-site.js";
import { type LogEntry, logTo } from "./log.js";
import { McpEndpoint } from "./mcp-endpoint.js";
import { messages } from "./messages.js";

export interface ServerOptions {
  /** 0 takes any free port. Default: the `serverPort` setting. */
  readonly port?: number;
  /** The address to listen on. Default: the `serverHost` setting, which is loopback. */
  readonly host?: string;
  /** Host names under which it is reached, besides those in the `serverNames` setting. */
  readonly names?: readonly string[];
  /** Receives each log entry. Default: nothing is logged. */
  readonly onLog?: (entry: LogEntry) => void;
}

export interface RunningServer {
  readonly url: string;
  /** An administrator's token that works on this server until it stops. */
  readonly token: string;
  /** Stops listening, and resolves once the requests that had begun are answered. */
  close(): Promise<void>;
}

/** Longer than the minute for which load balancers keep an idle connection, so that they close it first. */
const KEEP_ALIVE_MS = 65_000;
const IDLE_SWEEP_MS = 50;

/** Serves the API, MCP and the dashboard. It resolves when a request can be routed without delay. */
export async function startServer(workspace: Workspace, options: ServerOptions = {}): Promise<RunningServer> {
  const { settings, actor } = workspace;
  // To Node an empty host means every address.
  const host = options.host || settings.serverHost || "127.0.0.1";
  const log = logTo(options.onLog ?? ((): void => undefined));
  const store = await workspace.store();
  await finishChanges(workspace, { thorough: true });
  await workspace.router.route("warm up");

  const callers = new Callers(workspace, store);
  const checkSite = siteCheck(host, [...settings.serverNames, ...(options.names ?? [])]);
  const mcp = new McpEndpoint();
  const app = createApp({ workspace, store, callers, checkSite, mcp, log });
  // By default the adapter replaces the global Request and Response, which the embedding program also uses.
  const listener = getRequestListener(app.fetch, { overrideGlobalObjects: false });
  const server = createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, listener);
  const { address, port } = await listen(server, host, options.port ?? settings.serverPort);
  const reachedAt = address === "0.0.0.0" || address === "::" ? "127.0.0.1" : address;
  const url = `http://${isIPv6(reachedAt) ? `[${reachedAt}]` : reachedAt}:${port}`;
  const serverId = `${hostname()} ${address}:${port}`;

  async function stop(): Promise<void> {
    mcp.closeSubscriptions();
    await drain(server, settings.shutdownSeconds);
    await mcp.close();
    // The token is useless without this process, so a database that is away does no harm here.
    await dropServerTokens(store, serverId).catch(() => undefined);
    log("info", "stopped");
  }

  try {
    await dropServerTokens(store, serverId);
    const { id, token } = await issueToken(store, { name: actor, role: "admin", createdBy: actor, server: serverId });
    callers.ownToken = id;
    log("info", "listening", { url, skills: (await workspace.catalog.current()).size });
    if (settings.database && !sharesLibrary(workspace)) {
      log("warn", "unshared", { message: "It serves the folders named, not the library that the database shares." });
    }
    if (!isLoopback(address)) {
      log("warn", "exposed", { message: "Other machines can connect, unencrypted. Put a TLS proxy in front." });
    }
    let stopping: Promise<void> | undefined;
    return { url, token, close: () => (stopping ??= stop()) };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(server: Server, host: string, port: number): Promise<AddressInfo> {
  try {
    await once(server.listen({ host, port, backlog: 4_096 }), "listening");
    return server.address() as AddressInfo;
  } catch (cause) {
    const why = codeOf(cause) === "EADDRINUSE" ? messages.portInUse() : messageOf(cause);
    throw failed(messages.cannotListen({ port, host, problem: why }), { cause });
  }
}

async function drain(server: Server, seconds: number): Promise<void> {
  const closed = once(server.close(), "close");
  server.prependListener("request", (_request, response) => response.setHeader("connection", "close"));
  const sweep = setInterval(() => server.closeIdleConnections(), IDLE_SWEEP_MS);
  const deadline = setTimeout(() => server.closeAllConnections(), seconds * 1_000);
  await closed;
  clearInterval(sweep);
  clearTimeout(deadline);
}
