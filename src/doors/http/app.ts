import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { sql } from "kysely";
import type { Store } from "../../base/store/store.js";
import { type Operation, perform } from "../../operations/operation.js";
import { revokeToken } from "../../operations/server/operations.js";
import { permits } from "../../operations/server/tokens.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Caller, Callers } from "./callers.js";
import { dashboard } from "./dashboard.js";
import { type Log, requestLog } from "./log.js";
import type { McpDoor } from "./mcp-door.js";
import { createMetrics } from "./metrics.js";
import { openApiDocument } from "./openapi.js";
import { readJson } from "./read-body.js";
import { Refusal, refusalFor } from "./refusal.js";

export interface AppParts {
  readonly workspace: Workspace;
  readonly store: Store;
  /** Those with the role `local` are left out. */
  readonly operations: readonly Operation[];
  readonly callers: Callers;
  readonly checkSite: (headers: HttpBindings["incoming"]["headers"]) => void;
  readonly mcp: McpDoor;
  readonly log: Log;
}

interface Scope {
  Bindings: HttpBindings;
  Variables: { caller?: Caller; operation?: Operation };
}

const JSON_HEADERS = {
  "content-type": "application/json; charset=utf-8",
  "cache-control": "no-store",
  "x-content-type-options": "nosniff",
};

/** Writes to Node's own response: a web `Response` would put a stream around every answer. */
function json(c: Context<Scope>, value: unknown, status = 200, headers?: Refusal["headers"]): Response {
  const body = JSON.stringify(value ?? {});
  c.env.outgoing
    .writeHead(status, { ...JSON_HEADERS, "content-length": Buffer.byteLength(body), ...headers })
    .end(body);
  return RESPONSE_ALREADY_SENT;
}

export function createApp({ workspace, store, operations, callers, checkSite, mcp, log }: AppParts): Hono<Scope> {
  const served = operations.filter(({ role }) => role !== "local");
  const byPath = new Map(served.map((operation) => [`/api/${operation.name}`, operation]));
  const metrics = createMetrics(workspace);
  const logRequest = requestLog(log, workspace.settings.serverLog);
  const app = new Hono<Scope>();

  async function identify(c: Context<Scope>): Promise<Caller> {
    const caller = await callers.identify(c.env.incoming);
    c.set("caller", caller);
    return caller;
  }

  app.use(async (c, next) => {
    const started = performance.now();
    await next();
    const ms = performance.now() - started;
    const status = c.env.outgoing.headersSent ? c.env.outgoing.statusCode : c.res.status;
    const { path, method } = c.req;
    const route = knownPaths.has(path) ? path : "other";
    const privileged = (c.get("operation")?.role ?? "agent") !== "agent";
    metrics.observe(route, status, ms / 1_000);
    logRequest({ method, route, status, ms, actor: c.get("caller")?.token.name, privileged, error: c.error });
  });
  app.onError((error, c) => {
    const { kind, message, status, headers } = refusalFor(error);
    return json(c, { error: { kind, message } }, status, headers);
  });

  // A load balancer's probes know the server by its address alone, and learn nothing but that it is up.
  app.get("/healthz", (c) => json(c, { status: "ok" }));
  app.get("/readyz", async (c) => {
    await sql`select 1`.execute(store).catch(() => {
      throw new Refusal("unavailable", "The server cannot reach its database.");
    });
    return json(c, { status: "ok" });
  });

  app.use((c, next) => {
    checkSite(c.env.incoming.headers);
    return next();
  });
  app.get("/metrics", async (c) => {
    await identify(c);
    return c.body(await metrics.registry.metrics(), 200, { "content-type": metrics.registry.contentType });
  });
  app.get("/api/openapi.json", async (c) => {
    await identify(c);
    return json(c, openApiDocument(served));
  });
  app.on(["GET", "POST"], "/api/whoami", async (c) => {
    const { name, role } = (await identify(c)).token;
    return json(c, { name, role });
  });
  app.all("/api/*", async (c) => {
    const caller = await identify(c);
    const operation = byPath.get(c.req.path);
    if (!operation) throw new Refusal("not-found", "There is no such operation. GET /api/openapi.json lists them.");
    if (c.req.method !== "POST") throw new Refusal("wrong-method", "Call operations with POST.", { allow: "POST" });
    c.set("operation", operation);
    if (!permits(caller.token.role, operation.role)) {
      throw new Refusal("forbidden", `This needs the ${operation.role} role; the token has ${caller.token.role}.`);
    }
    const result = await perform(caller.workspace, operation, await readJson(c.env.incoming, workspace.settings));
    if (operation === revokeToken) callers.recheck();
    return json(c, result);
  });
  app.all("/mcp", async (c) => {
    const caller = await identify(c);
    const body = c.req.method === "POST" ? await readJson(c.env.incoming, workspace.settings) : undefined;
    // The body has been read, so the protocol's handler gets a request without one.
    const request = new Request(c.req.url, {
      method: c.req.method,
      headers: c.req.raw.headers,
      signal: c.req.raw.signal,
    });
    return mcp.answer(caller, request, c.env.outgoing, body);
  });
  app.route("/", dashboard());
  app.all("*", () => {
    throw new Refusal("not-found", "There is nothing at this path. The API is under /api/ and MCP is at /mcp.");
  });

  const knownPaths = new Set([...byPath.keys(), ...app.routes.map(({ path }) => path)]);
  return app;
}
