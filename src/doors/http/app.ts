import { readFileSync } from "node:fs";
import type { HttpBindings } from "@hono/node-server";
import { RESPONSE_ALREADY_SENT } from "@hono/node-server/utils/response";
import { type Context, Hono } from "hono";
import { sql } from "kysely";
import { acceptedLanguage } from "../../base/messages/language.js";
import { inLanguage } from "../../base/messages/message.js";
import { type Word, worded } from "../../base/messages/worded.js";
import { packagePath } from "../../base/package-files.js";
import type { Store } from "../../base/store/store.js";
import { InvalidInputError, type Operation, perform, permits } from "../../operations/operation.js";
import { servedOperations } from "../../operations/registry.js";
import { access } from "../../team/access-messages.js";
import type { Workspace } from "../../workspace/workspace.js";
import type { Caller, Callers } from "./callers.js";
import { dashboard } from "./dashboard.js";
import { databaseUnavailable, HttpError, toHttpError } from "./http-error.js";
import { type Log, requestLog } from "./log.js";
import type { McpEndpoint } from "./mcp-endpoint.js";
import { messages } from "./messages.js";
import { createMetrics } from "./metrics.js";
import { readJson } from "./read-body.js";

export interface AppParts {
  readonly workspace: Workspace;
  readonly store: Store;
  readonly callers: Callers;
  readonly checkSite: (headers: HttpBindings["incoming"]["headers"]) => void;
  readonly mcp: McpEndpoint;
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
function json(c: Context<Scope>, value: unknown, status = 200, headers?: HttpError["headers"]): Response {
  const body = JSON.stringify(value ?? {});
  c.env.outgoing
    .writeHead(status, { ...JSON_HEADERS, "content-length": Buffer.byteLength(body), ...headers })
    .end(body);
  return RESPONSE_ALREADY_SENT;
}

function wordFor(c: Context<Scope>): Word {
  return (text) => inLanguage(text, acceptedLanguage(c.env.incoming.headers["accept-language"]));
}

export function createApp({ workspace, store, callers, checkSite, mcp, log }: AppParts): Hono<Scope> {
  const byPath = new Map(servedOperations().map((operation) => [`/api/${operation.name}`, operation]));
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
    const { kind, text, status, headers } = toHttpError(error);
    const issues = error instanceof InvalidInputError ? error.faults : undefined;
    return json(c, worded({ error: { kind, message: text, issues } }, wordFor(c)), status, headers);
  });

  // These come before the check of Host, as a load balancer's probes use a bare address.
  app.get("/healthz", (c) => json(c, { status: "ok" }));
  app.get("/readyz", async (c) => {
    await sql`select 1`.execute(store).catch(() => {
      throw databaseUnavailable();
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
    return json(c, JSON.parse(readFileSync(packagePath("dist", "openapi.json"), "utf8")));
  });
  app.on(["GET", "POST"], "/api/whoami", async (c) => {
    const { name, role } = (await identify(c)).token;
    return json(c, { name, role });
  });
  app.all("/api/*", async (c) => {
    const caller = await identify(c);
    const operation = byPath.get(c.req.path);
    if (!operation) throw new HttpError("not-found", messages.noOperation());
    if (c.req.method !== "POST") throw new HttpError("wrong-method", messages.wrongMethod(), { allow: "POST" });
    c.set("operation", operation);
    if (!permits(caller.token.role, operation.role)) {
      throw new HttpError("forbidden", access.wrongRole({ needed: operation.role, held: caller.token.role }));
    }
    const input = await readJson(c.env.incoming, workspace.settings);
    const result = await perform(caller.workspace, operation, input as never, wordFor(c));
    if (operation.name === "tokens/revoke") callers.recheck();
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
    throw new HttpError("not-found", messages.noPath());
  });

  const knownPaths = new Set([...byPath.keys(), ...app.routes.map(({ path }) => path)]);
  return app;
}
