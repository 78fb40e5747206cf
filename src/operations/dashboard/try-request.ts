import { z } from "zod";
import { compileContext } from "../../load/context/compile-context.js";
import { findRoutingTest, saveRoutingTest } from "../../records/routing-tests.js";
import { defineOperation } from "../operation.js";

const request = z.string().trim().min(1).max(20_000).describe("What the user asked for.");

export const tryRequest = defineOperation({
  name: "dashboard/try",
  summary: "Route a request with reasons and compile its context, without counting it as use.",
  role: "agent",
  input: z.object({ request, stage: z.string().max(200).optional() }),
  async run(workspace, { request, stage }) {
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
  },
});

export const addRoutingTest = defineOperation({
  name: "routing-tests/add",
  summary: "Say which skill is right for a request: routing learns from it, and `eval` checks it from then on.",
  role: "reviewer",
  input: z.object({ request, skill: z.string().max(500).nullable().describe("Null if no skill should load.") }),
  async run(workspace, { request, skill }) {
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
  },
});
