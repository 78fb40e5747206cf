import { compileContext } from "../load/context/compile-context.js";
import { markFinder } from "../teach/mark.js";
import type { Workspace } from "../workspace/workspace.js";

/** Routes with reasons and compiles the context. This does not count as use. */
export async function tryRequest(workspace: Workspace, request: string, stage?: string) {
  const routing = await workspace.router.route(request, { stage, explain: true });
  const snapshot = await workspace.catalog.current();
  return {
    routing,
    context: compileContext(workspace, snapshot, { routing }),
    budget: workspace.settings.budget,
    listingTokens: snapshot.tokens.descriptions,
    /** What a person has said of this request. */
    mark: (await markFinder(workspace))(request),
  };
}
