import { type Context, compileContext } from "../load/context/compile-context.js";
import type { RouteOptions, Routing } from "../load/routing.js";
import { noteRouting } from "./note-routing.js";
import type { Workspace } from "./workspace.js";

// These two stand apart from their schemas so that a one-shot command does not load the schema library.

export interface RequestOptions extends RouteOptions {
  /** False for a request that is only being tried, and must not count as use. Default: true. */
  readonly record?: boolean;
  /** The conversation that the request belongs to. */
  readonly session?: string;
}

export interface ContextOptions extends RequestOptions {
  /** The most tokens. Default: the `budget` setting. */
  readonly budget?: number;
}

export async function routeRequest(
  workspace: Workspace,
  request: string,
  options: RequestOptions = {},
): Promise<Routing> {
  const routing = await workspace.router.route(request, options);
  if (options.record !== false) noteRouting(workspace, request, routing, { source: "route", session: options.session });
  return routing;
}

export async function contextFor(
  workspace: Workspace,
  request: string,
  options: ContextOptions = {},
): Promise<Context> {
  const { session, budget } = options;
  const routing = await workspace.router.route(request, options);
  const snapshot = await workspace.catalog.current();
  const context = compileContext(workspace, snapshot, { routing, budget, session });
  if (options.record !== false) {
    const cost = { tokens: context.tokens, listingTokens: snapshot.tokens.descriptions };
    noteRouting(workspace, request, routing, { source: "context", session, ...cost });
  }
  return context;
}
