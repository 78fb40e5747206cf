import { compileContext } from "../load/context/compile-context.js";
import { isNone } from "../records/marks.js";
import { findMark } from "../teach/mark.js";
import type { Workspace } from "../workspace/workspace.js";

/** Routes with reasons and compiles the context. This does not count as use. */
export async function tryRequest(workspace: Workspace, request: string, stage?: string) {
  const routing = await workspace.router.route(request, { stage, explain: true });
  const snapshot = await workspace.catalog.current();
  const mark = await findMark(workspace, request);
  return {
    routing,
    context: compileContext(workspace, snapshot, { routing }),
    budget: workspace.settings.budget,
    listingTokens: snapshot.tokens.descriptions,
    /** What a person has said is right for this request. */
    expected: mark && (mark.expected.length > 0 || isNone(mark)) ? mark.expected : undefined,
  };
}
