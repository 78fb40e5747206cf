import type { Context } from "../../load/context/compile-context.js";
import type { Routing } from "../../load/routing.js";
import { type ContextOptions, contextFor, type RequestOptions, routeRequest } from "../../workspace/route-request.js";
import type { Workspace } from "../../workspace/workspace.js";

export interface RoutingApi {
  /** Chooses at most K skills for a request, and none when none fits. */
  route(request: string, options?: RequestOptions): Promise<Routing>;
  /** Routes, and compiles the result into text for a model. */
  context(request: string, options?: ContextOptions): Promise<Context>;
}

export function routingApi(workspace: Workspace): RoutingApi {
  return {
    route: (request, options) => routeRequest(workspace, request, options),
    context: (request, options) => contextFor(workspace, request, options),
  };
}
