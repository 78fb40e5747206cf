import { type Context, compileContext } from "../load/context/compile-context.js";
import type { RouteOptions, Routing } from "../load/routing.js";
import { loggedRouting } from "./logged-routing.js";
import { inSession, type Workspace } from "./workspace.js";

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

const keysOf = ({ skills, dependencies }: Routing): string[] => [...skills, ...dependencies].map(({ key }) => key);

export async function routeRequest(
  workspace: Workspace,
  request: string,
  options: RequestOptions = {},
): Promise<Routing> {
  const routing = await inSession(workspace, options.session).router.route(request, options);
  // What the caller does with them is not known, so every chosen skill counts as loaded.
  const logged = { request, loaded: keysOf(routing), source: "route", session: options.session };
  if (options.record !== false) workspace.noteRequest({ ...logged, ...loggedRouting(routing) });
  return routing;
}

export async function contextFor(
  workspace: Workspace,
  request: string,
  options: ContextOptions = {},
): Promise<Context> {
  const { session, budget } = options;
  const { router, catalog } = inSession(workspace, session);
  const routing = await router.route(request, options);
  const snapshot = await catalog.current();
  const context = compileContext(workspace, snapshot, { routing, budget, session });
  if (options.record !== false) {
    const cost = { tokens: context.tokens, listingTokens: snapshot.tokens.descriptions };
    const [sent, offered] = [context.skills, context.pointers].map((names) =>
      names.map((name) => snapshot.get(name).key),
    );
    const got = { loaded: keysOf(routing).filter((key) => sent!.includes(key)), offered };
    workspace.noteRequest({ request, source: "context", session, ...got, ...cost, ...loggedRouting(routing) });
  }
  return context;
}
