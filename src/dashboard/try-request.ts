import { compileContext } from "../load/context/compile-context.js";
import { findRoutingTest, type RoutingTest, saveRoutingTest } from "../records/routing-tests.js";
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
    /** What a person has said is right for this request. */
    expected: (await findRoutingTest(await workspace.store(), request))?.expected,
  };
}

/** Stores which skill is right for a request, or that none is, as a test and as feedback for routing. */
export async function addRoutingTest(
  workspace: Workspace,
  request: string,
  skill: string | null,
): Promise<RoutingTest> {
  const expected = skill === null ? [] : [(await workspace.catalog.current()).get(skill).name];
  const store = await workspace.store();
  const earlier = await findRoutingTest(store, request);
  const test = await saveRoutingTest(store, { query: request, expected, actor: workspace.actor });
  // The task has the test's id, so a change of mind takes back the earlier feedback.
  if (skill !== null || earlier?.expected.length) {
    const skills = expected.map((name) => ({ skill: name }));
    const outcome = skill === null ? "unknown" : "success";
    await workspace.record([{ id: `label:${test.id}`, task: request, skills, outcome, source: "label" }]);
  }
  return test;
}
